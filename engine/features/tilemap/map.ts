import { own } from '../../base/json';
import type { Bundle } from '../../world/bundle';
import type { Component } from '../../world/component';
import type { Versioned } from '../../world/plain-state';
import { type Cell, tileOf } from './cell';
import type { Grid } from './grid';
import { type CellRange, type Row, type Rows, rangeOf, readRows, widened } from './rows';
import type { LayerData, TileMapData } from './schema';
import { readTileSet, type TileData, type TileSet } from './tile-set';

/** By a layer's id: the rows that the running game has changed. It is absent until the first change. */
export type TileEdits = Map<string, Map<number, Row & Versioned>>;
export type TileMap = Component<TileMapData, TileEdits | undefined>;

export interface UsedSet {
  path: string;
  /** The number of its first tile in the map. */
  first: number;
  set: TileSet;
}

/** In the order of their numbers. */
export function setsOf({ data }: Pick<Bundle, 'data'>, { tileSets }: TileMapData): UsedSet[] {
  return tileSets
    .flatMap(({ tileSet: path, first }) => {
      const values = own(data, path);
      return values ? { path, first, set: readTileSet(values) } : [];
    })
    .sort((a, b) => a.first - b.first);
}

export const setOfTile = (sets: readonly UsedSet[], tile: number): UsedSet | undefined =>
  sets.findLast(({ first }) => first <= tile);

/** The number that one of a set's tiles has in the map. Undefined when that number belongs to the next set. */
export function numberInMap(sets: readonly UsedSet[], path: string, tile: number): number | undefined {
  const used = sets.find((each) => each.path === path && setOfTile(sets, each.first + tile - 1) === each);
  return used && used.first + tile - 1;
}

/** What the cell's tile has beyond its look, if anything. */
export function dataOfCell(sets: readonly UsedSet[], cell: Cell): TileData | undefined {
  const used = setOfTile(sets, tileOf(cell));
  return used?.set.byNumber.get(tileOf(cell) - used.first + 1);
}

export function gridOf(data: TileMapData, sets: readonly UsedSet[]): Grid {
  const [width, height] = data.cellSize.map((side, axis) => side || (sets[0]?.set.tileSize[axis] ?? 16));
  const staggerAxis = data.grid === 'isometric' ? 'y' : data.staggerAxis;
  const longest = staggerAxis === 'x' ? width : height;
  const side = data.grid !== 'hexagonal' ? 0 : data.hexSide < 0 ? longest / 2 : Math.min(data.hexSide, longest);
  return { kind: data.grid, width, height, staggerAxis, staggerIndex: data.staggerIndex, side };
}

const merged = new WeakMap<Map<number, Row>, { base: Rows; rows: Map<number, Row> }>();

/** The layer as it is now, with what the game has changed. */
export function rowsOf({ state }: TileMap, layer: LayerData): Rows {
  const [base, edits] = [readRows(layer.rows), state?.get(layer.id)];
  if (!edits) return base;
  const known = merged.get(edits);
  if (known?.base === base) return known.rows;
  const rows = new Map([...base, ...edits]);
  merged.set(edits, { base, rows });
  return rows;
}

/** Changes a cell of a running game. Only the rows that are written to become part of its state. */
export function writeCell(map: TileMap, layer: LayerData, x: number, y: number, cell: Cell): void {
  map.state ??= new Map();
  const edits = map.state.get(layer.id) ?? new Map<number, Row & Versioned>();
  map.state.set(layer.id, edits);
  let row = edits.get(y);
  if (!row || x < row.x || x >= row.x + row.cells.length) {
    row = { ...widened(rowsOf(map, layer).get(y), x, x), isVersioned: true };
    edits.set(y, row);
    merged.get(edits)?.rows.set(y, row);
  }
  row.cells[x - row.x] = cell;
  row.version++;
}

export const rangeOfMap = (map: TileMap): CellRange | undefined =>
  rangeOf(map.data.layers.map((layer) => rowsOf(map, layer)));
