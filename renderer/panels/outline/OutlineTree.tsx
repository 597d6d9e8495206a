import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useMemo,
  useRef,
} from 'react';
import { useChangesBeyondPoses, useEditor, useEditorState } from '../../core/context';
import { selectionMenu } from '../../core/menus';
import { openFile } from '../../core/navigation';
import { iconOf, itemAt, nameOf, select, selectionIn, toggleSelected } from '../../core/selection';
import { useProblemCounts } from '../../core/use-problems';
import { carry } from '../../ui/drag-drop';
import { counted } from '../../ui/format';
import { anchorOf, openMenu } from '../../ui/menu';
import { type PointerDrag, trackPress } from '../../ui/pointer-drag';
import { isDimmed, OutlineRow, rowElementId, worstProblemOf } from './OutlineRow';
import { INDENT, ROW_HEIGHT } from './rows';
import { useOutlineDrop } from './use-outline-drop';
import { useRows } from './use-rows';

const indexAt = ({ target }: MouseEvent): number =>
  Number((target as Element).closest<HTMLElement>('[data-index]')?.dataset.index ?? -1);

export function OutlineTree({ scene, search }: { scene: ExpandedScene; search: string }): ReactNode {
  const editor = useEditor();
  const tree = useRef<HTMLDivElement>(null);
  const model = useRows(scene, search);
  const { rows, setOpen, uncover } = model;
  const indicator = useOutlineDrop(tree, scene, model);
  useChangesBeyondPoses();
  useProblemCounts();
  const selection = useEditorState(selectionIn);
  const renaming = useEditorState((state) => state.renaming);
  const selected = useMemo(() => new Set(selection), [selection]);
  const latest = selection.at(-1);
  const cursor = useMemo(() => rows.findIndex(({ address }) => address === latest), [rows, latest]);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });

  useEffect(() => {
    if (latest !== undefined) uncover(latest);
  }, [latest, uncover]);
  const isCursorListed = cursor >= 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the selection, not rows that shift beneath it.
  useEffect(() => {
    // Scrolling measures the page, which would lay it out once more than it needs.
    const isInView =
      list.range !== null &&
      cursor > list.range.startIndex - Number(!list.scrollOffset) &&
      cursor < list.range.endIndex;
    if (isCursorListed && !isInView) list.scrollToIndex(cursor);
  }, [latest, isCursorListed, renaming]);

  /** A range runs from the first of the selection, which stays first. */
  const selectRow = (index: number, extend: boolean): void => {
    const anchor = extend ? rows.findIndex(({ address }) => address === selection[0]) : -1;
    const range = anchor < 0 ? [rows[index]] : rows.slice(Math.min(anchor, index), Math.max(anchor, index) + 1);
    select(
      editor,
      (index < anchor ? range.reverse() : range).map(({ address }) => address),
    );
  };

  const startDrag = (address: string): PointerDrag | undefined => {
    const item = itemAt(scene, address);
    const isComponent = item?.component !== undefined;
    const carried = selected.has(address)
      ? rows.filter((row) => selected.has(row.address) && row.address.includes('#') === isComponent)
      : [{ address }];
    const label =
      carried.length > 1 ? counted(carried.length, isComponent ? 'component' : 'object') : item && nameOf(item);
    const cargo = {
      kind: isComponent ? 'components' : 'objects',
      scene: scene.path,
      addresses: carried.map((row) => row.address),
    } as const;
    return item && carry(cargo, label ?? '', iconOf(item));
  };

  // Selecting waits for the release, so that a row can be dragged onto a field of what is selected now.
  const press = (event: PointerEvent): void => {
    const index = indexAt(event);
    const row = rows[index];
    const target = event.target as Element;
    if (event.button !== 0 || target.closest('button')) return;
    if (!row) {
      if (event.nativeEvent.offsetX < event.currentTarget.clientWidth) select(editor, []);
    } else if (target.closest('.outline-twisty') && row.isOpen !== undefined) {
      const beneath = event.altKey ? Array.from(scene.descendants(row.address), ({ address }) => address) : [];
      setOpen([row.address, ...beneath], !row.isOpen);
    } else {
      const click = (): void =>
        event.ctrlKey || event.metaKey ? toggleSelected(editor, row.address) : selectRow(index, event.shiftKey);
      trackPress(event, () => startDrag(row.address), click);
    }
  };

  const activate = (index: number): void => {
    const item = rows[index] && itemAt(scene, rows[index].address);
    const file = item?.component ? item.component.values.file : item?.object.values.prefab;
    if (typeof file === 'string') openFile(editor, file);
    else if (item) editor.requests.emit({ type: 'frame', what: 'selection' });
  };

  const showMenu = (event: MouseEvent): void => {
    event.preventDefault();
    // From the keyboard the event comes to the tree itself, and the menu belongs at the cursor's row.
    const cursorRow = event.button === 2 ? null : document.getElementById(rowElementId(cursor));
    const row = rows[indexAt(event)];
    if (!cursorRow && !(row && selected.has(row.address))) select(editor, row ? [row.address] : []);
    const anchor = anchorOf(cursorRow ?? event);
    openMenu(anchor, selectionMenu(editor, anchor));
  };

  const keyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey || rows.length === 0)
      return;
    const row = rows[cursor];
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const parent = (): number => rows.findLastIndex(({ depth }, i) => i < cursor && depth < row.depth);
    const goTo = (index: number): void => selectRow(Math.max(0, Math.min(index, rows.length - 1)), event.shiftKey);
    const moves: Record<string, (() => void) | undefined> = {
      ArrowDown: () => goTo(cursor + 1),
      ArrowUp: () => goTo(cursor - 1),
      PageDown: () => goTo(cursor + page),
      PageUp: () => goTo(cursor - page),
      Home: () => goTo(0),
      End: () => goTo(rows.length),
      ArrowRight: () =>
        row?.isOpen === false ? setOpen([row.address], true) : goTo(cursor + Number(row?.isOpen ?? false)),
      ArrowLeft: () => (row?.isOpen ? setOpen([row.address], false) : goTo(row?.depth ? parent() : cursor)),
      Enter: () => activate(cursor),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  };

  const endRename = useCallback((): void => {
    editor.store.setState({ renaming: undefined });
    if (tree.current?.contains(document.activeElement)) tree.current.focus();
  }, [editor]);

  const shown = list.getVirtualItems();
  return (
    <div
      ref={tree}
      className="panel-body outline"
      role="tree"
      aria-label="Outline"
      aria-multiselectable
      aria-activedescendant={shown.some(({ index }) => index === cursor) ? rowElementId(cursor) : undefined}
      tabIndex={0}
      onFocus={({ target, currentTarget }) =>
        target === currentTarget || target.matches('input') || currentTarget.focus()
      }
      onPointerDown={press}
      onDoubleClick={(event) =>
        (event.target as Element).closest('button, input, .outline-twisty') || activate(indexAt(event))
      }
      onContextMenu={showMenu}
      onKeyDown={keyDown}
    >
      <div className="outline-rows" style={{ height: (rows.length + 1) * ROW_HEIGHT }}>
        {shown.map(({ index }) => {
          const row = rows[index];
          const item = itemAt(scene, row.address);
          const state = {
            isSelected: selected.has(row.address),
            isCursor: index === cursor,
            isRenaming: renaming === row.address,
          };
          return (
            item && (
              <OutlineRow
                key={row.address}
                row={row}
                object={item.object}
                component={item.component}
                worst={worstProblemOf(editor, scene, row, item)}
                isDim={isDimmed(scene, row, item)}
                index={index}
                {...state}
                endRename={endRename}
              />
            )
          );
        })}
        {indicator && (
          <div
            className={`drop-${indicator.kind}`}
            data-testid="drop-indicator"
            style={{
              top: indicator.index * ROW_HEIGHT,
              left: indicator.kind === 'line' ? 18 + indicator.depth * INDENT : 2,
            }}
          />
        )}
      </div>
      {rows.length === 0 && (
        <p className="outline-empty faint">
          {search
            ? `Nothing matches "${search}".`
            : 'The scene is empty. Add an object with +, or drag in a picture from Assets.'}
        </p>
      )}
    </div>
  );
}
