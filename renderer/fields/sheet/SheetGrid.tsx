// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be those of a table element.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and its keys move the cursor.

import { keyOf, type Row, readCopiedCells, rowNumberOf, type Sheet } from '@diorama/engine/document/io/sheet';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { writeClipboardText } from '../../core/editing/system-clipboard';
import { usePartScope } from '../../core/use-scope';
import { type Anchor, anchorOf, openMenu } from '../../ui/menu';
import { toast } from '../../ui/toast';
import { CellInput } from './CellInput';
import { columnWidths } from './column-widths';
import type { SheetEdits } from './sheet-edits';

/** In pixels, as `sheet.css` has it. */
const ROW_HEIGHT = 28;
const PAGE_ROWS = 15;

const MOVES: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [Number.NEGATIVE_INFINITY, 0],
  End: [Number.POSITIVE_INFINITY, 0],
};

/** Indexes into a sheet's rows and columns. */
export interface Cursor {
  row: number;
  column: number;
}

/** How one cell shows. */
export interface CellLook {
  state?: 'missing' | 'warning' | 'error';
  tip?: string;
  /** Shown faintly while the cell is empty. */
  placeholder?: string;
  isComment?: boolean;
  isNumber?: boolean;
  /** What Enter and a double click do in place of typing. */
  choose?(anchor: Anchor, write: (text: string) => void): void;
}

/** What one kind of table brings to the grid. */
export interface SheetLook {
  label: string;
  header: ReactNode;
  lookOf(row: Row, column: number): CellLook;
}

interface SheetGridProps extends SheetLook {
  sheet: Sheet;
  edits: SheetEdits;
  /** The indexes of the rows that the search leaves. */
  shown: readonly number[];
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
}

/** The keys keep their width. The other columns share any room that is left over. */
function layoutOf(sheet: Sheet): CSSProperties {
  const [key = 0, ...others] = columnWidths(sheet);
  return {
    '--key-width': `${key}px`,
    '--columns': others.map((width) => `minmax(0, ${width}fr)`).join(' ') || '1fr',
    '--columns-width': `${others.reduce((sum, width) => sum + width, 0)}px`,
  } as CSSProperties;
}

export function SheetGrid({
  sheet,
  edits,
  shown,
  cursor,
  setCursor,
  label: gridLabel,
  header,
  lookOf,
}: SheetGridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  /** It keeps its key, so that a change on disk in the meantime cannot send the text to another row. */
  const [typing, setTyping] = useState<{ initial: string; key: string; title: string }>();
  const after = shown.findIndex((index) => index >= cursor.row);
  const place = after < 0 ? shown.length - 1 : after;
  const [row, column] = [shown[place], Math.min(cursor.column, sheet.header.length - 1)];
  const text = sheet.rows[row]?.[column] ?? '';
  const layout = useMemo(() => layoutOf(sheet), [sheet]);
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 6,
    // The cell that is being typed in must outlast scrolling.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), Math.max(place, 0)])].sort((a, b) => a - b),
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it scrolls when the cursor moves, and at no other render.
  useEffect(() => {
    scroller.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [cursor]);
  const lastHeader = useRef(sheet.header);
  // A column that is added to a wide table would be out of sight.
  useEffect(() => {
    const before = lastHeader.current;
    lastHeader.current = sheet.header;
    if (sheet.header.length !== before.length + 1) return;
    const added = sheet.header.findIndex((title, at) => title !== before[at]);
    scroller.current
      ?.querySelectorAll('[role=columnheader]')
      [added]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [sheet.header]);

  const write = (value: string, index = row, at = column): void => {
    const fault = edits.setCell(index, at, value);
    if (fault) toast('error', fault);
  };
  const move = ([rows, columns]: [number, number]): void =>
    setCursor({
      row: shown[Math.max(0, Math.min(place + rows, shown.length - 1))] ?? 0,
      column: Math.max(0, Math.min(column + columns, sheet.header.length - 1)),
    });
  const startTyping = (initial: string, index = row, at = column): void => {
    setCursor({ row: index, column: at });
    setTyping({ initial, key: sheet.rows[index][0], title: sheet.header[at] });
  };
  const open = (index: number, at: number): void => {
    const { choose } = lookOf(sheet.rows[index], at);
    const cell = scroller.current?.querySelector('[aria-selected=true]');
    if (choose && cell) choose(anchorOf(cell), (value) => write(value, index, at));
    else startTyping(sheet.rows[index][at] ?? '', index, at);
  };
  const finishTyping = (value: string | undefined, step?: [number, number]): void => {
    const index = sheet.rows[row][0] === typing?.key ? row : sheet.rows.findIndex(([key]) => key === typing?.key);
    const at = sheet.header[column] === typing?.title ? column : sheet.header.indexOf(typing?.title ?? '');
    setTyping(undefined);
    if (step) scroller.current?.focus();
    if (value !== undefined && at >= 0) write(value, index, at);
    if (step) move(step);
  };
  const select = (index: number, at: number): void => {
    // Taking the focus first applies what is being typed, before its cell loses the cursor.
    scroller.current?.focus({ preventScroll: true });
    setCursor({ row: index, column: at });
  };
  const copy = (): void => writeClipboardText(text);
  const cut = (): void => {
    copy();
    write('');
  };
  const paste = (pasted: string): void => {
    const block = readCopiedCells(pasted);
    const fault = block && edits.pasteCells(block, shown.slice(Math.max(place, 0)), column);
    if (fault) toast('error', fault);
    if (!block) write(pasted.replace(/\r?\n$/, ''));
  };
  usePartScope(scroller, {
    edits: () =>
      row === undefined
        ? { paste }
        : {
            copy,
            cut: column > 0 && cut,
            paste,
            rename: () => startTyping(text),
            delete: () => (column === 0 ? edits.deleteRow(row) : write('')),
          },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey } = event;
    if (typing || row === undefined || event.target !== event.currentTarget || ctrlKey || metaKey) return;
    // Past either end of a row, Tab leaves the grid.
    const tab: [number, number] = [0, event.shiftKey ? -1 : 1];
    const step = key === 'Tab' && sheet.header[column + tab[1]] !== undefined ? tab : MOVES[key];
    if (step) move(step);
    else if (key === 'Enter') open(row, column);
    else if (key.length === 1) startTyping(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const openRowMenu = (event: MouseEvent, index: number): void => {
    event.preventDefault();
    openMenu(anchorOf(event), [
      { label: 'Rename Key', icon: 'pencil', run: () => startTyping(sheet.rows[index][0], index, 0) },
      { label: 'Delete Key', icon: 'trash-2', run: () => edits.deleteRow(index) },
    ]);
  };

  const cellAt = (index: number, at: number): ReactNode => {
    const cells = sheet.rows[index];
    const isCursor = index === row && at === column;
    const label = `${cells[0]}, ${sheet.header[at]}`;
    const { state, tip, placeholder, isComment, isNumber } = lookOf(cells, at);
    const isFaint = keyOf(cells) === '' || isComment || (!cells[at] && !state);
    const isTyping = isCursor && typing !== undefined;
    return (
      <div
        key={at}
        role="gridcell"
        className={`sheet-cell ${at === 0 ? 'sheet-key' : ''}`}
        aria-selected={isCursor}
        data-cell={label}
        data-state={state}
        data-number={isNumber}
        data-tip={tip}
        onPointerDown={() => !isTyping && select(index, at)}
        onDoubleClick={() => !isTyping && open(index, at)}
        onContextMenu={(event) => !isTyping && openRowMenu(event, index)}
      >
        {at === 0 && <span className="sheet-number faint" aria-hidden data-row={rowNumberOf(sheet, index)} />}
        <span className={`clip grow ${isFaint ? 'faint' : ''}`} dir="auto">
          {cells[at]?.replaceAll('\n', ' ↵ ') || placeholder}
        </span>
        {isTyping && <CellInput label={label} initial={typing.initial} onDone={finishTyping} />}
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label={gridLabel}
      aria-rowcount={shown.length + 1}
      tabIndex={0}
      className="sheet-grid"
      style={layout}
      onKeyDown={onKeyDown}
    >
      <div className="sheet-rows" style={{ height: list.getTotalSize() }}>
        {header}
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={shown[index]} role="row" aria-rowindex={index + 2} className="sheet-row" style={{ top: start }}>
            {Array.from(sheet.header.keys(), (at) => cellAt(shown[index], at))}
          </div>
        ))}
      </div>
    </div>
  );
}
