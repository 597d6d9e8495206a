import type { Vec2 } from '../../base/math/quaternion';
import { type Orientation, reoriented } from './cell';
import { cellUnder, centreOf, contactOf, DIRECTIONS, fullTurnOf, type Grid, isStaggered, neighbourOf } from './grid';
import { type CellRange, cellAt, type PlacedCell, type Rows } from './rows';

/** Tiles to paint together, placed from its bottom left. Where it has none, the map stays as it is. */
export interface Stamp {
  width: number;
  height: number;
  cells: PlacedCell[];
}

/** The most cells that one fill or rectangle may cover. */
export const MAX_STROKE_CELLS = 4_200_000;

export const stampOf = (cell: number): Stamp => ({ width: 1, height: 1, cells: [{ x: 0, y: 0, cell }] });

export const rangeBetween = ([ax, ay]: Vec2, [bx, by]: Vec2): CellRange => ({
  minX: Math.min(ax, bx),
  minY: Math.min(ay, by),
  maxX: Math.max(ax, bx),
  maxY: Math.max(ay, by),
});

export const areaOf = ({ minX, minY, maxX, maxY }: CellRange): number => (maxX - minX + 1) * (maxY - minY + 1);

export function cellsIn({ minX, minY, maxX, maxY }: CellRange): Vec2[] {
  const cells: Vec2[] = [];
  for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) cells.push([x, y]);
  return cells;
}

/** An unbroken line of cells, with both ends. */
export function cellsAlong(grid: Grid, from: Vec2, to: Vec2): Vec2[] {
  const [start, end] = [centreOf(grid, ...from), centreOf(grid, ...to)];
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1) * (isStaggered(grid) ? 4 : 1);
  const cells = new Map<string, Vec2>();
  for (let i = 0; i <= steps; i++) {
    // A hair off the middle, so that a line along an edge stays on one side of it.
    const point = start.map((value, axis) => value + ((end[axis] - value) * i) / steps + (axis + 1) * 1e-6) as Vec2;
    const cell = cellUnder(grid, point);
    cells.set(String(cell), cell);
  }
  return [...cells.values()];
}

/** The cells that are joined to the start by sides and that `isSame` as it, as far as the limits. */
export function floodFrom(
  grid: Grid,
  rows: Rows,
  start: Vec2,
  limits: CellRange,
  isSame: (cell: number) => boolean,
): Vec2[] {
  const { minX, minY, maxX, maxY } = limits;
  const sides = [...DIRECTIONS.keys()].filter((i) => contactOf(grid, i) === 'side');
  const seen = new Uint8Array(areaOf(limits));
  const found: Vec2[] = [];
  const reach = (cell: Vec2): void => {
    const [x, y] = cell;
    const at = (y - minY) * (maxX - minX + 1) + x - minX;
    if (x < minX || x > maxX || y < minY || y > maxY || seen[at]) return;
    seen[at] = 1;
    if (isSame(cellAt(rows, x, y))) found.push(cell);
  };
  reach(start);
  for (const [x, y] of found) for (const side of sides) reach(neighbourOf(grid, x, y, side));
  return found;
}

const wrap = (value: number, length: number): number => ((value % length) + length) % length;

/** The whole stamp, with its middle on a cell. */
export function stampedAt({ width, height, cells }: Stamp, [atX, atY]: Vec2): PlacedCell[] {
  return cells.map(({ x, y, cell }) => ({ x: atX + x - ((width - 1) >> 1), y: atY + y - ((height - 1) >> 1), cell }));
}

/** Covers the cells with the stamp, repeated as if its bottom left lay on `origin`. */
export function patterned({ width, height, cells }: Stamp, origin: Vec2, area: readonly Vec2[]): PlacedCell[] {
  const pattern = new Map(cells.map(({ x, y, cell }) => [y * width + x, cell]));
  const placed: PlacedCell[] = [];
  for (const [x, y] of area) {
    const cell = pattern.get(wrap(y - origin[1], height) * width + wrap(x - origin[0], width));
    if (cell !== undefined) placed.push({ x, y, cell });
  }
  return placed;
}

/** The tiles of a part of a layer. */
export function stampFrom(rows: Rows, range: CellRange): Stamp {
  const cells = cellsIn(range).map(([x, y]) => ({ x: x - range.minX, y: y - range.minY, cell: cellAt(rows, x, y) }));
  return {
    width: range.maxX - range.minX + 1,
    height: range.maxY - range.minY + 1,
    cells: cells.filter(({ cell }) => cell !== 0),
  };
}

/** Mirrored or turned clockwise as a whole. On a hexagonal grid only its tiles turn, each in its place. */
export function reorientedStamp(grid: Grid, { width, height, cells }: Stamp, change: keyof Orientation): Stamp {
  const isTurned = change === 'turns' && grid.kind !== 'hexagonal';
  const moved = cells.map(({ x, y, cell }) => ({
    x: isTurned ? y : change === 'flipH' ? width - 1 - x : x,
    y: isTurned ? width - 1 - x : change === 'flipV' ? height - 1 - y : y,
    cell: reoriented(cell, change, fullTurnOf(grid)),
  }));
  return isTurned ? { width: height, height: width, cells: moved } : { width, height, cells: moved };
}
