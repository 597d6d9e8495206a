import { type Bounds, transformPoint } from '../../base/math/affine';
import { cornersOf, movedBy } from '../../base/math/bounds';
import { signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Bundle } from '../../world/bundle';
import { pictureSizeIn } from '../../world/manifest';
import { type Cell, orientationOf, tileOf } from './cell';
import { cornerOf, type Grid, isStaggered, outlineOf, placeInCell } from './grid';
import { dataOfCell, gridOf, rangeOfMap, rowsOf, setOfTile, setsOf, type TileMap, type UsedSet } from './map';
import { type CellRange, forEachTile } from './rows';
import { pointsOf } from './tile-set';

/** What one cell adds, from its own corner. */
export interface Solids {
  isFull: boolean;
  boxes: Bounds[];
  polygons: Vec2[][];
}

/** Which tiles count. One-way tiles never merge with the others, nor with those above and below, whose tops are floors too. */
export interface TileFilter {
  /** Empty for all. */
  group: string;
  oneWay: boolean;
}

export const shifted = (points: Vec2[], [dx, dy]: Vec2): Vec2[] => points.map(([x, y]) => [x + dx, y + dy]);

export const hasOneWayTiles = (sets: UsedSet[]): boolean => sets.some(({ set }) => set.hasOneWay);

/** The box that an outline is, if it is an upright one. */
export function asBox(points: readonly Vec2[]): Bounds | undefined {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const box = { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
  const area = (box.right - box.left) * (box.top - box.bottom);
  return Math.abs(Math.abs(signedArea(points)) - area) < 1e-6 * area ? box : undefined;
}

export function solidsOf(
  bundle: Bundle,
  grid: Grid,
  sets: UsedSet[],
  cell: Cell,
  { group, oneWay }: TileFilter,
): Solids | undefined {
  const [data, set] = [dataOfCell(sets, cell), setOfTile(sets, tileOf(cell))?.set];
  if (!data || !set || data.oneWay !== oneWay || (group !== '' && data.group !== group)) return undefined;
  const solids: Solids = { isFull: data.solid, boxes: [], polygons: [] };
  const own = data.image === '' ? undefined : (pictureSizeIn(bundle, data.image) ?? set.tileSize);
  const size = own ? (own.map((side, axis) => data.rect[axis + 2] || side - data.rect[axis]) as Vec2) : set.tileSize;
  for (const shape of data.solid ? [] : data.shapes) {
    const points = pointsOf(shape).map((point) => placeInCell(grid, set, size, orientationOf(cell), point));
    const box = asBox(points);
    if (box) solids.boxes.push(box);
    else solids.polygons.push(points);
  }
  return solids;
}

/** Joins boxes that lie side by side at one height, and then, with `joinsStacks`, those that are stacked at one width. */
export function mergeBoxes(boxes: Bounds[], joinsStacks: boolean): Bounds[] {
  const join = (list: Bounds[], [from, to, low, high]: (keyof Bounds)[]): Bounds[] => {
    const joined: Bounds[] = [];
    for (const box of list.sort((a, b) => a[low] - b[low] || a[high] - b[high] || a[from] - b[from])) {
      const last = joined[joined.length - 1];
      if (last?.[low] === box[low] && last[high] === box[high] && box[from] <= last[to])
        last[to] = Math.max(last[to], box[to]);
      else joined.push({ ...box });
    }
    return joined;
  };
  const rows = join(boxes, ['left', 'right', 'bottom', 'top']);
  return joinsStacks ? join(rows, ['bottom', 'top', 'left', 'right']) : rows;
}

/** A box of whole cells, in the map's space. */
export function outlineOfBlock(grid: Grid, block: Bounds): Vec2[] {
  const { width, height } = grid;
  return cornersOf(block).map(([x, y]) =>
    grid.kind === 'isometric' ? [((x + y) * width) / 2, ((y - x) * height) / 2] : [x * width, y * height],
  );
}

/**
 * What collides in a map, as outlines in its object's space. Neighbouring tiles are merged across layers and without
 * regard to chunks, so that a floor is one box. With `group`, only tiles of that group count. It gives either the
 * one-way tiles or the others.
 */
export function collisionOutlines(
  bundle: Bundle,
  map: TileMap,
  group = '',
  within?: CellRange,
  oneWay = false,
): Vec2[][] {
  const sets = setsOf(bundle, map.data);
  if (oneWay && !hasOneWayTiles(sets)) return [];
  const grid = gridOf(map.data, sets);
  const range = within ?? rangeOfMap(map);
  const known = new Map<Cell, Solids | undefined>();
  const outlines: Vec2[][] = [];
  const boxes: Bounds[] = [];
  /** Runs of full cells, counted in cells, by the offset of their layer. */
  const runs = new Map<string, { offset: Vec2; blocks: Bounds[] }>();

  for (const layer of map.data.layers) {
    if (!layer.collides || !range) continue;
    const { offset } = layer;
    const blocks = runs.get(String(offset))?.blocks ?? [];
    runs.set(String(offset), { offset, blocks });
    forEachTile(rowsOf(map, layer), range, (x, y, cell) => {
      if (!known.has(cell)) known.set(cell, solidsOf(bundle, grid, sets, cell, { group, oneWay }));
      const solids = known.get(cell);
      if (!solids) return;
      const last = blocks[blocks.length - 1];
      if (!solids.isFull) {
        const [corner] = shifted([cornerOf(grid, x, y)], offset);
        for (const box of solids.boxes) boxes.push(movedBy(box, corner));
        for (const polygon of solids.polygons) outlines.push(shifted(polygon, corner));
      } else if (isStaggered(grid)) outlines.push(shifted(outlineOf(grid, x, y), offset));
      else if (last?.bottom === y && last.right === x) last.right++;
      else blocks.push({ left: x, bottom: y, right: x + 1, top: y + 1 });
    });
  }
  for (const { offset, blocks } of runs.values()) {
    for (const block of grid.kind === 'isometric' ? mergeBoxes(blocks, !oneWay) : blocks) {
      const outline = shifted(outlineOfBlock(grid, block), offset);
      const [[left, bottom], , [right, top]] = outline;
      if (grid.kind === 'isometric') outlines.push(outline);
      else boxes.push({ left, bottom, right, top });
    }
  }
  return inObjectSpace(map, [...mergeBoxes(boxes, !oneWay).map(cornersOf), ...outlines]);
}

export function inObjectSpace({ matrix }: TileMap, all: Vec2[][]): Vec2[][] {
  return matrix ? all.map((points) => points.map(([x, y]) => transformPoint(matrix, x, y).slice(0, 2) as Vec2)) : all;
}
