import { isJsonArray, type Json } from '../../base/json';
import { type Cell, formatCell, parseCell } from './cell';

/** No cell lies further from the origin than this, on either axis. */
export const MAX_COORDINATE = 32_768;
/** Of one layer, counting the gaps within its rows. */
export const MAX_LAYER_CELLS = 1 << 25;

/** The cells from `x` rightward. */
export interface Row {
  x: number;
  cells: Uint32Array;
  /** Raised by each write, for a row that a running game has made its own. */
  version: number;
}

/** By y. Rows that are read from a file are shared, so nobody writes to them. */
export type Rows = ReadonlyMap<number, Row>;

/** Both ends are included. */
export interface CellRange {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export interface PlacedCell {
  x: number;
  y: number;
  cell: Cell;
}

const ROW_FORM = 'must be like "0,3: 1 2 5*12 . 7h"';

/** The row and its y, or what is wrong with the text. */
function parseRow(text: string): (Row & { y: number }) | string {
  const head = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*:/.exec(text);
  if (!head) return ROW_FORM;
  const [x, y] = [Number(head[1]) + 0, Number(head[2]) + 0];
  const runs: number[] = [];
  let length = 0;
  for (const token of text.slice(head[0].length).match(/\S+/g) ?? []) {
    const star = token.indexOf('*');
    const cell = parseCell(star < 0 ? token : token.slice(0, star));
    const count = star < 0 ? 1 : Number(token.slice(star + 1));
    if (cell === undefined || !Number.isInteger(count) || count < 1)
      return `has "${token.slice(0, 20)}", which is no tile. It ${ROW_FORM}`;
    runs.push(cell, count);
    length += count;
  }
  if (Math.max(-x, x + length - 1, Math.abs(y)) > MAX_COORDINATE)
    return `reaches more than ${MAX_COORDINATE} cells from the origin. Split the map`;
  const cells = new Uint32Array(length);
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2) cells.fill(runs[i], at, at + runs[i + 1]);
  return { x, y, cells, version: 0 };
}

/** By text, so that an edit parses only the rows that it changed, and drawing can tell the others by identity. */
const parsed = new Map<string, ReturnType<typeof parseRow>>();
let parsedCells = 0;

function readRow(text: string): ReturnType<typeof parseRow> {
  const known = parsed.get(text);
  if (known !== undefined) return known;
  if (parsedCells > MAX_LAYER_CELLS) {
    parsed.clear();
    parsedCells = 0;
  }
  const row = parseRow(text);
  parsed.set(text, row);
  parsedCells += text.length + (typeof row === 'string' ? 0 : row.cells.length);
  return row;
}

/** Finishes the sentence "rows ...". */
export function rowsFault(value: Json): string | undefined {
  if (!isJsonArray(value)) return `must be a list of rows, each of which ${ROW_FORM}`;
  const seen = new Set<number>();
  let count = 0;
  for (const [i, text] of value.entries()) {
    const row = typeof text === 'string' ? readRow(text) : ROW_FORM;
    if (typeof row === 'string') return `has a fault: row ${i + 1} ${row}`;
    if (seen.has(row.y)) return `has two rows at y = ${row.y}. Join them, or remove row ${i + 1}`;
    seen.add(row.y);
    count += row.cells.length;
    if (count > MAX_LAYER_CELLS) return `spans more than ${MAX_LAYER_CELLS} cells. Split the map`;
  }
  return undefined;
}

const layers = new WeakMap<readonly string[], Rows>();

/** The texts must be free of faults. */
export function readRows(texts: readonly string[]): Rows {
  const rows =
    layers.get(texts) ??
    new Map(texts.map(readRow).flatMap((row) => (typeof row === 'string' ? [] : [[row.y, row] as const])));
  layers.set(texts, rows);
  return rows;
}

export function cellAt(rows: Rows, x: number, y: number): Cell {
  const row = rows.get(y);
  return row?.cells[x - row.x] ?? 0;
}

/** Undefined for a row with no tiles. Three or more equal cells are written as a run. */
export function formatRow(y: number, x: number, cells: Uint32Array): string | undefined {
  const start = cells.findIndex((cell) => cell !== 0);
  if (start < 0) return undefined;
  const end = cells.findLastIndex((cell) => cell !== 0);
  const tokens: string[] = [];
  for (let at = start, count = 1; at <= end; at += count) {
    for (count = 1; at + count <= end && cells[at + count] === cells[at]; ) count++;
    if (count < 3) count = 1;
    tokens.push(count > 1 ? `${formatCell(cells[at])}*${count}` : formatCell(cells[at]));
  }
  return `${x + start},${y}: ${tokens.join(' ')}`;
}

/** A copy of the row that reaches at least from `minX` to `maxX`. */
export function widened(row: Row | undefined, minX: number, maxX: number): Row {
  const x = Math.min(minX, row?.x ?? minX);
  const cells = new Uint32Array(Math.max(maxX + 1, row ? row.x + row.cells.length : maxX + 1) - x);
  if (row) cells.set(row.cells, row.x - x);
  return { x, cells, version: 0 };
}

/** The rows with these cells set, from the top down. Those that do not change keep their text. */
export function withCells(texts: readonly string[], changes: Iterable<PlacedCell>): string[] {
  const rows = readRows(texts);
  const byRow = new Map<number, PlacedCell[]>();
  for (const change of changes) {
    if (!byRow.has(change.y)) byRow.set(change.y, []);
    byRow.get(change.y)?.push(change);
  }
  const result = new Map<number, string | undefined>(Array.from(rows.keys(), (y, i) => [y, texts[i]]));
  for (const [y, cells] of byRow) {
    if (cells.every(({ x, cell }) => cellAt(rows, x, y) === cell)) continue;
    const xs = cells.map(({ x }) => x).sort((a, b) => a - b);
    const row = widened(rows.get(y), xs[0], xs[xs.length - 1]);
    for (const { x, cell } of cells) row.cells[x - row.x] = cell;
    result.set(y, formatRow(y, row.x, row.cells));
  }
  return [...result].sort(([a], [b]) => b - a).flatMap(([, text]) => text ?? []);
}

/** Around the rows of all the layers. Undefined when they are empty. */
export function rangeOf(all: readonly Rows[]): CellRange | undefined {
  const range = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const rows of all) {
    for (const [y, { x, cells }] of rows) {
      if (cells.length === 0) continue;
      range.minX = Math.min(range.minX, x);
      range.maxX = Math.max(range.maxX, x + cells.length - 1);
      range.minY = Math.min(range.minY, y);
      range.maxY = Math.max(range.maxY, y);
    }
  }
  return range.minX <= range.maxX ? range : undefined;
}

/** Visits each tile within the range, a row at a time from the top, and from left to right. */
export function forEachTile(rows: Rows, range: CellRange, visit: (x: number, y: number, cell: Cell) => void): void {
  for (let y = range.maxY; y >= range.minY; y--) {
    const row = rows.get(y);
    if (!row) continue;
    const end = Math.min(range.maxX, row.x + row.cells.length - 1);
    for (let x = Math.max(range.minX, row.x); x <= end; x++)
      if (row.cells[x - row.x] !== 0) visit(x, y, row.cells[x - row.x]);
  }
}

export const rangesOverlap = (a: CellRange, b: CellRange): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
