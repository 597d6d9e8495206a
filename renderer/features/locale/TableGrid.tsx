// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be those of a table element.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and its keys move the cursor.

import { cellFault, isMissing } from '@diorama/engine/features/locale/cells';
import { keyOf, languagesOf, type Sheet } from '@diorama/engine/features/locale/sheet';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from 'react';
import { usePartScope } from '../../core/use-scope';
import { anchorOf, openMenu } from '../../ui/menu';
import { toast } from '../../ui/toast';
import { CellInput } from './CellInput';
import { TableHeader } from './TableHeader';
import type { TableEdits } from './table-edits';

/** In pixels, as `strings.css` has it. */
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

interface TableGridProps {
  sheet: Sheet;
  edits: TableEdits;
  /** The indexes of the rows that the search leaves. */
  shown: readonly number[];
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
}

export function TableGrid({ sheet, edits, shown, cursor, setCursor }: TableGridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  /** It keeps its key, so that a change on disk in the meantime cannot send the text to another row. */
  const [typing, setTyping] = useState<{ initial: string; key: string; title: string }>();
  const languages = languagesOf(sheet);
  const after = shown.findIndex((index) => index >= cursor.row);
  const place = after < 0 ? shown.length - 1 : after;
  const [row, column] = [shown[place], Math.min(cursor.column, sheet.header.length - 1)];
  const text = sheet.rows[row]?.[column] ?? '';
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
  const copy = (): Promise<void> => navigator.clipboard.writeText(text);
  usePartScope(scroller, {
    edits: () =>
      row === undefined
        ? {}
        : {
            copy,
            cut: column > 0 && (() => copy().then(() => write(''))),
            paste: (pasted) => write(pasted.replace(/\r?\n$/, '')),
            rename: () => startTyping(text),
            delete: () => (column === 0 ? edits.deleteRow(row) : write('')),
          },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey } = event;
    if (typing || row === undefined || event.target !== event.currentTarget || ctrlKey || metaKey) return;
    const step = MOVES[key];
    if (step) move(step);
    else if (key === 'Enter') startTyping(text);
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
    const [isCursor, fault] = [index === row && at === column, cellFault(cells, at, languages)];
    const label = `${cells[0]}, ${sheet.header[at]}`;
    const lacks = isMissing(cells, at, languages);
    const isComment = keyOf(cells) === '' || (at > 0 && !languages[at]);
    const isTyping = isCursor && typing !== undefined;
    return (
      <div
        key={at}
        role="gridcell"
        className={`strings-cell ${at === 0 ? 'strings-key' : ''}`}
        aria-selected={isCursor}
        data-cell={label}
        data-state={fault?.severity ?? (lacks ? 'missing' : undefined)}
        data-tip={fault?.message}
        onPointerDown={() => !isTyping && select(index, at)}
        onDoubleClick={() => !isTyping && startTyping(cells[at] ?? '', index, at)}
        onContextMenu={(event) => !isTyping && openRowMenu(event, index)}
      >
        <span className={`clip grow ${isComment ? 'faint' : ''}`} dir="auto">
          {lacks ? 'Missing' : cells[at]?.replaceAll('\n', ' ↵ ')}
        </span>
        {isTyping && <CellInput label={label} initial={typing.initial} onDone={finishTyping} />}
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label="String table"
      aria-rowcount={shown.length + 1}
      tabIndex={0}
      className="strings-grid"
      style={{ '--columns': Math.max(1, sheet.header.length - 1) } as CSSProperties}
      onKeyDown={onKeyDown}
    >
      <div className="strings-rows" style={{ height: list.getTotalSize() }}>
        <TableHeader sheet={sheet} edits={edits} />
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={shown[index]} role="row" aria-rowindex={index + 2} className="strings-row" style={{ top: start }}>
            {Array.from(sheet.header.keys(), (at) => cellAt(shown[index], at))}
          </div>
        ))}
      </div>
    </div>
  );
}
