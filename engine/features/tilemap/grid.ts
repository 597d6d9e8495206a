import type { Bounds } from '../../base/math/affine';
import { cosDegrees, sinDegrees } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { Orientation } from './cell';
import type { CellRange } from './rows';

export const GRID_KINDS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'] as const;

/** Where cells lie in a map's own space. A staggered grid is a hexagonal one whose straight sides have no length. */
export interface Grid {
  kind: (typeof GRID_KINDS)[number];
  /** Of the box around one cell. */
  width: number;
  height: number;
  /** With `y`, every other row is shifted right; with `x`, every other column is shifted up. */
  staggerAxis: 'x' | 'y';
  staggerIndex: 'odd' | 'even';
  side: number;
}

export const isStaggered = ({ kind }: Grid): boolean => kind === 'staggered' || kind === 'hexagonal';

/** How many of a cell's turns make a circle. */
export const fullTurnOf = ({ kind }: Grid): number => (kind === 'hexagonal' ? 6 : 4);

/** The distance between neighbouring columns, and between neighbouring rows, of a grid that is not isometric. */
function pitchOf(grid: Grid): Vec2 {
  const { width, height, side } = grid;
  if (!isStaggered(grid)) return [width, height];
  return grid.staggerAxis === 'x' ? [(width + side) / 2, height] : [width, (height + side) / 2];
}

/** The bottom left of the box around a cell. On an isometric grid x runs down to the right, and y up to the right. */
export function cornerOf(grid: Grid, x: number, y: number): Vec2 {
  const { kind, width, height, staggerAxis } = grid;
  if (kind === 'orthogonal') return [x * width, y * height];
  if (kind === 'isometric') return [((x + y) * width) / 2, ((y - x - 1) * height) / 2];
  const [across, up] = pitchOf(grid);
  const shift = ((staggerAxis === 'x' ? x : y) & 1) === (grid.staggerIndex === 'odd' ? 1 : 0) ? 0.5 : 0;
  return staggerAxis === 'x' ? [x * across, (y + shift) * up] : [(x + shift) * across, y * up];
}

export function centreOf(grid: Grid, x: number, y: number): Vec2 {
  const [left, bottom] = cornerOf(grid, x, y);
  return [left + grid.width / 2, bottom + grid.height / 2];
}

/** The edge of a cell, counter-clockwise. */
export function outlineOf(grid: Grid, x: number, y: number): Vec2[] {
  const [cx, cy] = centreOf(grid, x, y);
  const [w, h] = [grid.width / 2, grid.height / 2];
  const s = grid.kind === 'hexagonal' ? grid.side / 2 : 0;
  // biome-ignore format: a table
  const half = grid.kind === 'orthogonal' ? [[w, -h], [w, h]]
    : s === 0 ? [[w, 0], [0, h]]
    : grid.staggerAxis === 'x' ? [[w, 0], [s, h], [-s, h]]
    : [[w, -s], [w, s], [0, h]];
  return [1, -1].flatMap((sign) => half.map(([dx, dy]): Vec2 => [cx + sign * dx, cy + sign * dy]));
}

/** The cell that holds a point. */
export function cellUnder(grid: Grid, [px, py]: Vec2): Vec2 {
  const { kind, width, height } = grid;
  if (kind === 'isometric') return [Math.floor(px / width - py / height) + 0, Math.floor(px / width + py / height) + 0];
  const [across, up] = pitchOf(grid);
  let best: Vec2 = [Math.floor(px / across) + 0, Math.floor(py / up) + 0];
  if (kind === 'orthogonal') return best;
  const [nearX, nearY] = best;
  let least = Infinity;
  for (const [x, y] of [0, 1, 2, 3].map((i): Vec2 => [nearX - (i & 1), nearY - (i >> 1)])) {
    const [cx, cy] = centreOf(grid, x, y);
    const [u, v] = [Math.abs(px - cx) / (width / 2), Math.abs(py - cy) / (height / 2)];
    // 0 in the middle of the cell, and 1 all along its edge.
    const reach =
      grid.staggerAxis === 'x'
        ? Math.max(v, u + v * (1 - grid.side / width))
        : Math.max(u, v + u * (1 - grid.side / height));
    if (reach < least) [best, least] = [[x, y], reach];
  }
  return best;
}

/** Holds every cell that the box touches. */
export function rangeUnder(grid: Grid, { left, bottom, right, top }: Bounds): CellRange {
  const cells = [left, right].flatMap((x) => [bottom, top].map((y) => cellUnder(grid, [x, y])));
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const slack = isStaggered(grid) ? 1 : 0;
  return {
    minX: Math.min(...xs) - slack,
    minY: Math.min(...ys) - slack,
    maxX: Math.max(...xs) + slack,
    maxY: Math.max(...ys) + slack,
  };
}

export function boundsOfRange(grid: Grid, { minX, minY, maxX, maxY }: CellRange): Bounds {
  // The cells beside the corners are there for the rows or columns that are shifted.
  const ends = (min: number, max: number): number[] => [min, Math.min(min + 1, max), max];
  const corners = ends(minX, maxX).flatMap((x) => ends(minY, maxY).map((y) => cornerOf(grid, x, y)));
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return {
    left: Math.min(...xs),
    bottom: Math.min(...ys),
    right: Math.max(...xs) + grid.width,
    top: Math.max(...ys) + grid.height,
  };
}

/**
 * Turns a point of a tile's picture, in pixels from its bottom left, into one from the corner of its cell. A tile that
 * is turned a quarter keeps its bottom left there; on a hexagonal grid it turns about its middle.
 */
export function orient(grid: Grid, [width, height]: Vec2, { flipH, flipV, turns }: Orientation, [px, py]: Vec2): Vec2 {
  const [x, y] = [(px - width / 2) * (flipH ? -1 : 1), (py - height / 2) * (flipV ? -1 : 1)];
  const degrees = (turns * -360) / fullTurnOf(grid);
  const [cos, sin] = [cosDegrees(degrees), sinDegrees(degrees)];
  const isOnSide = grid.kind !== 'hexagonal' && turns % 2 === 1;
  return [x * cos - y * sin + (isOnSide ? height : width) / 2, x * sin + y * cos + (isOnSide ? width : height) / 2];
}

/** Like `orient`, for a tile of a set that may shift its tiles and scale them to the cell. */
export function placeInCell(
  grid: Grid,
  { fit, offset }: { fit: 'none' | 'stretch' | 'contain'; offset: Vec2 },
  size: Vec2,
  orientation: Orientation,
  point: Vec2,
): Vec2 {
  const box: Vec2 = fit === 'none' ? size : [grid.width, grid.height];
  const stretch = box.map((side, axis) => side / size[axis]);
  const scale = fit === 'contain' ? stretch.map(() => Math.min(...stretch)) : stretch;
  const scaled = point.map((value, axis) => value * scale[axis] + (box[axis] - size[axis] * scale[axis]) / 2);
  return orient(grid, box, orientation, scaled as Vec2).map(
    (value, axis) => value + offset[axis] * scale[axis],
  ) as Vec2;
}

/** Clockwise from straight up. */
export const DIRECTIONS = ['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'] as const;
// biome-ignore format: a table
export const STEPS: Vec2[] = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

/** Whether the neighbour in a direction, as seen on the screen, shares a side, only a corner, or is not there. */
export function contactOf(grid: Grid, direction: number): 'side' | 'corner' | undefined {
  const isDiagonal = direction % 2 === 1;
  if (grid.kind !== 'hexagonal') return isDiagonal === (grid.kind === 'orthogonal') ? 'corner' : 'side';
  return isDiagonal || STEPS[direction][grid.staggerAxis === 'x' ? 0 : 1] === 0 ? 'side' : undefined;
}

export function neighbourOf(grid: Grid, x: number, y: number, direction: number): Vec2 {
  const [dx, dy] = STEPS[direction];
  if (grid.kind === 'orthogonal') return [x + dx, y + dy];
  const [cx, cy] = centreOf(grid, x, y);
  const [w, h, s] = [grid.width, grid.height, grid.side];
  const [across, up] =
    direction % 2 === 0 ? [w, h] : grid.staggerAxis === 'x' ? [(w + s) / 2, h / 2] : [w / 2, (h + s) / 2];
  return cellUnder(grid, [cx + dx * across, cy + dy * up]);
}
