import { fileNameOf } from '@diorama/engine/base/paths';
import { findComponentType } from '@diorama/engine/document/model/declared-types';
import type { LiveTree } from '@diorama/engine/player/inspection/protocol';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { INDENT, ROW_HEIGHT } from '../panels/outline/rows';
import { Icon } from '../ui/Icon';
import type { LiveSelection } from './game-inspector';
import { usePlayMode } from './play-mode';

interface LiveRow extends LiveSelection {
  depth: number;
  scene: string;
  type?: string;
  isDim?: boolean;
}

/** Every object, and the components of the one that is selected. */
function rowsOf(tree: LiveTree | undefined, selected: LiveSelection | undefined, search: string): LiveRow[] {
  const query = search.trim().toLowerCase();
  return (tree?.worlds ?? []).flatMap(({ id: world, path: scene, objects }) =>
    objects
      .filter(({ id, components }) => `${id} ${components.map(({ type }) => type)}`.toLowerCase().includes(query))
      .flatMap(({ id, depth, components }) => {
        const row = { world, scene, id, depth: query === '' ? depth : 0 };
        const shown = world === selected?.world && id === selected.id ? components : [];
        return [
          row,
          ...shown.map(({ id: component, type, enabled }) => ({
            ...row,
            depth: row.depth + 1,
            component,
            type,
            isDim: !enabled,
          })),
        ];
      }),
  );
}

export function LiveOutline({ search }: { search: string }): ReactNode {
  const { index, project } = useEditor();
  const { inspector } = usePlayMode();
  const tree = useStore(inspector.store, (state) => state.tree);
  const selected = useStore(inspector.store, (state) => state.selected);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(tree, selected, search), [tree, selected, search]);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const cursor = rows.findIndex(
    ({ world, id, component }) => world === selected?.world && id === selected.id && component === selected.component,
  );
  const unlisted = (tree?.worlds ?? []).reduce((total, { count, objects }) => total + count - objects.length, 0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the selection, not rows that shift beneath it.
  useEffect(() => {
    if (cursor >= 0) list.scrollToIndex(cursor);
  }, [selected]);

  const choose = (row: LiveRow | undefined): void =>
    row && inspector.select({ world: row.world, id: row.id, component: row.component });
  const keyDown = (event: KeyboardEvent): void => {
    const target = { ArrowDown: cursor + 1, ArrowUp: cursor - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    choose(rows[target]);
  };
  return (
    <div
      ref={scroller}
      className="panel-body outline"
      role="tree"
      aria-label="Running game"
      tabIndex={0}
      onKeyDown={keyDown}
    >
      <div className="outline-rows" style={{ height: rows.length * ROW_HEIGHT }}>
        {list.getVirtualItems().map(({ index: at }) => {
          const row = rows[at];
          const { world, scene, id, component, type, depth, isDim } = row;
          const address = component === undefined ? id : `${id}#${component}`;
          const origin = index.scene(scene)?.byId(id)
            ? (tree?.worlds.length ?? 0) > 1 && depth === 0
              ? fileNameOf(scene)
              : ''
            : 'spawned';
          return (
            <div
              key={`${world} ${address}`}
              className="outline-row"
              role="treeitem"
              tabIndex={-1}
              aria-level={depth + 1}
              aria-selected={at === cursor}
              data-live={address}
              data-kind={type ? 'component' : 'object'}
              data-dim={isDim}
              style={{ top: at * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: 10 + Math.min(depth, 20) * INDENT }}
              onPointerDown={() => choose(row)}
            >
              <Icon
                name={type ? (findComponentType(project, type)?.icon ?? 'puzzle') : 'box'}
                className="outline-icon"
              />
              <span className="clip outline-name">{component ?? fileNameOf(id)}</span>
              <span className="clip outline-detail">{type ? '' : origin}</span>
            </div>
          );
        })}
      </div>
      {unlisted > 0 && (
        <p className="outline-empty faint">And {unlisted.toLocaleString('en')} more. Pick them in the game.</p>
      )}
    </div>
  );
}
