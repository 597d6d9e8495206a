import { fileNameOf } from '@diorama/engine/base/paths';
import { findComponentType } from '@diorama/engine/document/model/declared-types';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { INDENT, ROW_HEIGHT } from '../panels/outline/rows';
import { Icon } from '../ui/Icon';
import { foldKeyOf, type LiveRow, liveRowsOf } from './live-rows';
import { usePlayMode } from './play-mode';

export function LiveOutline({ search }: { search: string }): ReactNode {
  const { index, project } = useEditor();
  const { inspector } = usePlayMode();
  const tree = useStore(inspector.store, (state) => state.tree);
  const selected = useStore(inspector.store, (state) => state.selected);
  const scroller = useRef<HTMLDivElement>(null);
  const folds = useStore(inspector.store, (state) => state.folds);
  const rows = useMemo(
    () => liveRowsOf(tree, { search, folds, isPlaced: (scene, id) => index.scene(scene)?.byId(id) !== undefined }),
    [tree, folds, search, index],
  );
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
  const toggle = (row: LiveRow): void => inspector.fold([foldKeyOf(row)], !row.isOpen);
  const keyDown = (event: KeyboardEvent): void => {
    const row: LiveRow | undefined = rows[cursor];
    const parent = (): number => rows.findLastIndex(({ depth }, i) => i < cursor && depth < (row?.depth ?? 0));
    const moves: Record<string, (() => void) | undefined> = {
      ArrowDown: () => choose(rows[cursor + 1]),
      ArrowUp: () => choose(rows[cursor - 1]),
      Home: () => choose(rows[0]),
      End: () => choose(rows.at(-1)),
      ArrowLeft: () => (row?.isOpen ? toggle(row) : choose(rows[parent()])),
      ArrowRight: () => (row?.isOpen === false ? toggle(row) : row?.isOpen && choose(rows[cursor + 1])),
    };
    if (moves[event.key]) event.preventDefault();
    moves[event.key]?.();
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
          const { world, id, component, type, depth, isDim, isOpen, origin, prefab } = row;
          const address = component === undefined ? id : `${id}#${component}`;
          return (
            <div
              key={`${world} ${address}`}
              className="outline-row"
              role="treeitem"
              tabIndex={-1}
              aria-level={depth + 1}
              aria-expanded={isOpen}
              aria-selected={at === cursor}
              data-live={address}
              data-kind={type ? 'component' : 'object'}
              data-dim={isDim}
              style={{ top: at * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: 2 + Math.min(depth, 20) * INDENT }}
              onPointerDown={({ target }) =>
                isOpen !== undefined && (target as Element).closest('.outline-twisty') ? toggle(row) : choose(row)
              }
            >
              <span className="outline-twisty">
                {isOpen !== undefined && <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={13} />}
              </span>
              <Icon
                name={type ? (findComponentType(project, type)?.icon ?? 'puzzle') : prefab ? 'package' : 'box'}
                className="outline-icon"
              />
              <span className="clip outline-name">{component ?? fileNameOf(id)}</span>
              <span className="clip outline-detail" title={prefab}>
                {origin}
              </span>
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
