import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useEditor } from '../../core/context';
import { AssetTile } from './AssetTile';

/** CSS pixels, as `assets.css` has them. A row's height includes the gap beneath it. */
const [TILE_WIDTH, TILE_ROW_HEIGHT, LIST_ROW_HEIGHT, GAP, PADDING] = [82, 101, 24, 2, 6];
/** Up to this many tiles are all in the page. Of more, only those near the view are, and only their pictures are read. */
const FEW_TILES = 100;

interface AssetGridProps extends ComponentProps<'div'> {
  folder: string;
  entries: readonly string[];
  selection: readonly string[];
  cut: readonly string[];
  /** It scrolls to the first of the selection, as after a rename. */
  revealsSelection: boolean;
  /** One to a row. Give it another `key` when this changes, since it keeps the rows' heights. */
  isList: boolean;
  /** A key has moved the focus to this tile. */
  onReach(path: string, extend: boolean): void;
}

/** The index of the tile that a key moves to. From no tile, any such key goes to the first. */
function tileAfter(key: string, at: number, count: number, columns: number): number | undefined {
  const arrows = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns };
  const index = { ...arrows, ' ': at, Home: 0, End: count - 1 }[key];
  if (index === undefined) return undefined;
  return at < 0 && key !== 'End' ? 0 : index >= 0 && index < count ? index : at;
}

/** The tiles of a folder or a search, and the keys that move among them. */
export function AssetGrid({
  folder,
  entries,
  selection,
  cut,
  revealsSelection,
  isList,
  onReach,
  onKeyDown,
  ...rest
}: AssetGridProps): ReactNode {
  const { project } = useEditor();
  const grid = useRef<HTMLDivElement>(null);
  const [fitting, setColumns] = useState(1);
  const [columns, rowHeight] = isList ? [1, LIST_ROW_HEIGHT] : [fitting, TILE_ROW_HEIGHT];
  const [focused, setFocused] = useState('');
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) setColumns(Math.max(1, Math.floor((contentRect.width + GAP) / (TILE_WIDTH + GAP))));
    });
    resizes.observe(grid.current as Element);
    return () => resizes.disconnect();
  }, []);
  const isWindowed = entries.length > FEW_TILES;
  const rowCount = Math.ceil(entries.length / columns);
  const rows = useVirtualizer({
    enabled: isWindowed,
    count: rowCount,
    getScrollElement: () => grid.current,
    estimateSize: () => rowHeight,
    paddingStart: PADDING,
    overscan: 2,
  });

  const tabStop = selection[0] ?? entries[0];
  const tileOf = (path: string): HTMLElement | null | undefined =>
    grid.current?.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"]`);
  const revealed = revealsSelection ? selection[0] : undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: `tileOf` reads only a ref.
  useLayoutEffect(() => {
    if (revealed !== undefined) tileOf(revealed)?.scrollIntoView({ block: 'nearest' });
  }, [revealed]);
  const near = (): number[] => [
    ...rows.getVirtualItems().flatMap(({ index }) => Array.from({ length: columns }, (_, i) => index * columns + i)),
    // These two stay wherever they are, or the keys would be lost by scrolling.
    entries.indexOf(tabStop),
    entries.indexOf(focused),
  ];
  const shown = isWindowed ? [...new Set(near())].filter((i) => entries[i]).sort((a, b) => a - b) : [...entries.keys()];
  const [selected, cutPaths] = [new Set(selection), new Set(cut)];

  const keyDown = (event: KeyboardEvent<HTMLDivElement>): void => {
    const at = entries.indexOf((event.target as HTMLElement).dataset.path ?? '');
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    const index = hasModifier ? undefined : tileAfter(event.key, at, entries.length, columns);
    if (index === undefined) {
      onKeyDown?.(event);
      return;
    }
    event.preventDefault();
    flushSync(() => setFocused(entries[index]));
    tileOf(entries[index])?.focus();
    onReach(entries[index], event.shiftKey);
  };

  return (
    <div
      ref={grid}
      className="panel-body assets"
      data-list={isList}
      role="listbox"
      aria-label="Assets"
      aria-multiselectable
      tabIndex={-1}
      style={isWindowed ? { gridTemplateRows: `repeat(${rowCount}, ${rowHeight - GAP}px)` } : undefined}
      onFocus={({ target }) => setFocused(target.dataset.path ?? '')}
      onKeyDown={keyDown}
      {...rest}
    >
      {shown.map((i) => (
        <AssetTile
          key={entries[i]}
          path={entries[i]}
          file={project.files.get(entries[i])}
          gridArea={isWindowed ? `${Math.floor(i / columns) + 1} / ${(i % columns) + 1}` : undefined}
          isList={isList}
          shownFolder={folder}
          isSelected={selected.has(entries[i])}
          isCut={cutPaths.has(entries[i])}
          isDirty={project.isDirty(entries[i])}
          isTabStop={entries[i] === tabStop}
        />
      ))}
    </div>
  );
}
