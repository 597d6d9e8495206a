import type { Bounds } from '../../base/math/affine';
import {
  boundsAround,
  cornersOf,
  invertFlat,
  movedBy,
  overlaps,
  placedBounds,
  toFlatMatrix,
  unionOf,
  widenedBy,
} from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { Bundle } from '../../world/bundle';
import { type Cell, cellOf } from './cell';
import {
  inObjectSpace,
  mergeBoxes,
  outlineOfBlock,
  type Solids,
  shifted,
  solidsOf,
  type TileFilter,
} from './collision';
import { boundsOfRange, cornerOf, fullTurnOf, type Grid, isStaggered, outlineOf, rangeUnder } from './grid';
import { gridOf, rowsOf, setsOf, type TileMap, type UsedSet } from './map';
import { type CellRange, forEachTile, MAX_COORDINATE, type Row, type Rows } from './rows';

/** The boxes of one row of cells, each as long as its tiles run. */
interface Band {
  /** The row of each layer, and its version, that it was made from. */
  sources: (Row | number | undefined)[];
  /** In the map's space. */
  boxes: BoxRow;
  /** Full cells of an isometric grid, counted in cells. */
  blocks: BoxRow;
}

/** The layers that share an offset, whose tiles merge with each other. */
interface Plane {
  offset: Vec2;
  /** Their places in the map's list. */
  layers: number[];
  bands: Map<number, Band>;
}

/**
 * Finds what collides in one part of a map, at a cost that does not depend on the rest. A box comes whole, however far
 * it reaches beyond that part, so asking by parts makes no seam. All that it keeps can be worked out again.
 */
class CollisionIndex {
  readonly grid: Grid;
  /** How far, in the map's space, a tile's shapes may reach beyond its cell. */
  readonly overhang: number;
  private readonly joinsStacks: boolean;
  private readonly planes = new Map<string, Plane>();
  private readonly solidsOfCell: (cell: Cell) => Solids | undefined;

  constructor(bundle: Bundle, { data }: TileMap, sets: UsedSet[], filter: TileFilter) {
    const grid = gridOf(data, sets);
    const known = new Map<Cell, Solids | undefined>();
    this.grid = grid;
    this.joinsStacks = !filter.oneWay;
    this.solidsOfCell = (cell) => {
      if (!known.has(cell)) known.set(cell, solidsOf(bundle, grid, sets, cell, filter));
      return known.get(cell);
    };
    // Of both kinds of tile, so that the areas of one index serve for the other.
    const other = { ...filter, oneWay: !filter.oneWay };
    this.overhang = overhangOf(
      grid,
      sets,
      (cell) => this.solidsOfCell(cell) ?? solidsOf(bundle, grid, sets, cell, other),
    );
    for (const [i, { collides, offset }] of data.layers.entries()) {
      const plane: Plane = this.planes.get(String(offset)) ?? { offset: [...offset], layers: [], bands: new Map() };
      if (!collides) continue;
      plane.layers.push(i);
      this.planes.set(String(offset), plane);
    }
  }

  /** In the object's space: all that these cells can hold, and a cell more, so that it meets every box beside them. */
  areaOf(map: TileMap, range: CellRange): Bounds | undefined {
    const { grid, overhang } = this;
    const cells = widenedBy(boundsOfRange(grid, range), overhang + Math.max(grid.width, grid.height));
    const parts = Array.from(this.planes.values(), ({ offset }) => movedBy(cells, offset));
    const area = parts.length > 0 ? parts.reduce(unionOf) : undefined;
    return area && map.matrix ? placedBounds(toFlatMatrix(map.matrix), area) : area;
  }

  /** Every outline that meets an area, and some near it. Both are in the object's space. */
  outlinesIn(map: TileMap, area: Bounds): Vec2[][] {
    const { grid } = this;
    const inverse = map.matrix && invertFlat(toFlatMatrix(map.matrix));
    if (map.matrix && !inverse) return [];
    const inMap = inverse ? placedBounds(inverse, area) : area;
    const outlines: Vec2[][] = [];
    for (const plane of this.planes.values()) {
      const { offset } = plane;
      const layers = plane.layers.map((i) => rowsOf(map, map.data.layers[i]));
      const range = rangeUnder(grid, widenedBy(movedBy(inMap, [-offset[0], -offset[1]]), this.overhang + 1));
      [range.minY, range.maxY] = [Math.max(range.minY, -MAX_COORDINATE), Math.min(range.maxY, MAX_COORDINATE)];
      const cells = { left: range.minX, bottom: range.minY, right: range.maxX + 1, top: range.maxY + 1 };
      for (const box of this.stacksIn(plane, layers, 'boxes', range, inMap)) outlines.push(cornersOf(box));
      for (const block of this.stacksIn(plane, layers, 'blocks', range, cells))
        outlines.push(shifted(outlineOfBlock(grid, block), offset));
      for (const rows of layers) {
        forEachTile(rows, range, (x, y, cell) => {
          const solids = this.solidsOfCell(cell);
          if (solids?.isFull && isStaggered(grid)) outlines.push(shifted(outlineOf(grid, x, y), offset));
          for (const polygon of solids?.polygons ?? [])
            outlines.push(shifted(polygon, shifted([cornerOf(grid, x, y)], offset)[0]));
        });
      }
    }
    return inObjectSpace(map, outlines);
  }

  /** Joins each box that meets `area` with those of the same width that lie against it, up and down through the bands. */
  private stacksIn(plane: Plane, layers: Rows[], kind: 'boxes' | 'blocks', range: CellRange, area: Bounds): Bounds[] {
    const stacks: Bounds[] = [];
    const taken = new Set<Bounds>();
    for (let y = range.minY; y <= range.maxY; y++) {
      for (const first of this.bandAt(plane, layers, y)[kind].meeting(area)) {
        if (taken.has(first)) continue;
        let stack = first;
        const members = [{ box: first, y }];
        taken.add(first);
        for (const { box, y: row } of members) {
          stack = unionOf(stack, box);
          for (const next of this.joinsStacks ? [row - 1, row + 1] : []) {
            for (const other of this.bandAt(plane, layers, next)[kind].meeting(box)) {
              if (other.left !== box.left || other.right !== box.right || taken.has(other)) continue;
              members.push({ box: other, y: next });
              taken.add(other);
            }
          }
        }
        stacks.push(stack);
      }
    }
    return stacks;
  }

  private bandAt({ offset, bands }: Plane, layers: Rows[], y: number): Band {
    const known = bands.get(y);
    const isCurrent = (rows: Rows, i: number): boolean =>
      known?.sources[i * 2] === rows.get(y) && known?.sources[i * 2 + 1] === rows.get(y)?.version;
    if (known && layers.every(isCurrent)) return known;
    const rows = layers.map((each) => each.get(y));
    const [boxes, blocks]: Bounds[][] = [[], []];
    const hasShapes = rows.map((row) => row && this.addRow(boxes, blocks, row, y, offset)).includes(true);
    // The runs of one row of full cells are apart and in order already.
    const isMerged = !hasShapes && rows.filter(Boolean).length < 2;
    const inOrder = (list: Bounds[]): BoxRow =>
      new BoxRow(isMerged ? list : mergeBoxes(list, this.joinsStacks).sort((a, b) => a.left - b.left));
    const band = {
      sources: rows.flatMap((row) => [row, row?.version]),
      boxes: inOrder(boxes),
      blocks: inOrder(blocks),
    };
    bands.set(y, band);
    return band;
  }

  /** Returns whether any of the boxes is a tile's own shape. */
  private addRow(boxes: Bounds[], blocks: Bounds[], { x: firstX, cells }: Row, y: number, offset: Vec2): boolean {
    const { grid } = this;
    const addRun = (left: number, right: number): void => {
      const { width, height } = grid;
      if (grid.kind === 'isometric') blocks.push({ left, bottom: y, right, top: y + 1 });
      if (grid.kind !== 'orthogonal') return;
      const run = { left: left * width, bottom: y * height, right: right * width, top: (y + 1) * height };
      boxes.push(movedBy(run, offset));
    };
    let hasShapes = false;
    let start = -1;
    let cell = 0;
    let solids: Solids | undefined;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] !== cell) {
        cell = cells[i];
        solids = cell === 0 ? undefined : this.solidsOfCell(cell);
      }
      if (solids?.isFull) {
        if (start < 0) start = i;
        continue;
      }
      if (start >= 0) addRun(firstX + start, firstX + i);
      start = -1;
      if (!solids?.boxes.length) continue;
      hasShapes = true;
      for (const box of solids.boxes) boxes.push(movedBy(box, shifted([cornerOf(grid, firstX + i, y)], offset)[0]));
    }
    if (start >= 0) addRun(firstX + start, firstX + cells.length);
    return hasShapes;
  }
}

/** The first place in a list at which `isPast` holds, given that it holds from there on. */
function firstPast<T>(list: readonly T[], isPast: (item: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(list[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Boxes from left to right, for finding those at an x without reading the whole width of a map. */
class BoxRow {
  private readonly boxes: Bounds[];
  /** For each box, the furthest right that it or any before it reaches. */
  private readonly reaches: number[];

  constructor(boxes: Bounds[]) {
    let reach = -Infinity;
    this.boxes = boxes;
    this.reaches = boxes.map(({ right }) => {
      reach = Math.max(reach, right);
      return reach;
    });
  }

  meeting(area: Bounds): Bounds[] {
    const from = firstPast(this.reaches, (reach) => reach >= area.left);
    const to = firstPast(this.boxes, ({ left }) => left > area.right);
    return this.boxes.slice(from, to).filter((box) => overlaps(box, area));
  }
}

/** Over every tile with shapes of its own, however it is turned or mirrored. */
function overhangOf(grid: Grid, sets: UsedSet[], solidsOfCell: (cell: Cell) => Solids | undefined): number {
  let overhang = 0;
  for (const { first, set } of sets) {
    for (const [number, { solid, shapes }] of set.byNumber) {
      for (let way = 0; !solid && shapes.length > 0 && way < 4 * fullTurnOf(grid); way++) {
        const orientation = { flipH: (way & 1) > 0, flipV: (way & 2) > 0, turns: way >> 2 };
        const { boxes = [], polygons = [] } = solidsOfCell(cellOf(first + number - 1, orientation)) ?? {};
        for (const { left, bottom, right, top } of [
          ...boxes,
          ...polygons.flatMap((points) => boundsAround(points) ?? []),
        ])
          overhang = Math.max(overhang, -left, -bottom, right - grid.width, top - grid.height);
      }
    }
  }
  return overhang;
}

const indexes = new WeakMap<TileMap, Map<string, { inputs: unknown[]; index: CollisionIndex }>>();

/** Cached. The index is rebuilt when anything but the map's rows has changed. */
export function collisionIndexOf(bundle: Bundle, map: TileMap, group = '', oneWay = false): CollisionIndex {
  const sets = setsOf(bundle, map.data);
  const inputs = [
    sets.length,
    map.data.layers.length,
    ...Object.values(gridOf(map.data, sets)),
    ...sets.flatMap(({ first, set }) => [first, set]),
    ...map.data.layers.flatMap(({ collides, offset }) => [collides, ...offset]),
  ];
  const byGroup = indexes.get(map) ?? new Map<string, { inputs: unknown[]; index: CollisionIndex }>();
  const key = `${oneWay} ${group}`;
  const known = byGroup.get(key);
  if (known?.inputs.every((input, i) => input === inputs[i])) return known.index;
  const index = new CollisionIndex(bundle, map, sets, { group, oneWay });
  indexes.set(map, byGroup.set(key, { inputs, index }));
  return index;
}
