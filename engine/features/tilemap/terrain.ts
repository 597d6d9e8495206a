import type { Vec2 } from '../../base/math/quaternion';
import { type Cell, cellOf } from './cell';
import { contactOf, DIRECTIONS, type Grid, neighbourOf } from './grid';
import { dataOfCell, type UsedSet } from './map';
import { cellAt, type PlacedCell, type Rows } from './rows';
import { weightedChooser } from './weights';

/** One side that does not match looks worse than every corner together. */
const SIDE_WEIGHT = 8;

/** One bit for each of `DIRECTIONS`. */
export const maskOf = (joins: string): number =>
  DIRECTIONS.reduce((mask, name, i) => (joins.split(/\s+/).includes(name) ? mask | (1 << i) : mask), 0);

export const joinsOf = (mask: number): string => DIRECTIONS.filter((_, i) => mask & (1 << i)).join(' ');

/** By name, the tiles of each terrain, by their numbers in the map. */
export function terrainsOf(sets: readonly UsedSet[]): Map<string, { tile: number; mask: number }[]> {
  const terrains = new Map<string, { tile: number; mask: number }[]>();
  for (const { first, set } of sets) {
    for (const { terrain, tile, joins } of set.tiles)
      if (terrain !== '')
        terrains.set(terrain, [...(terrains.get(terrain) ?? []), { tile: first + tile - 1, mask: maskOf(joins) }]);
  }
  return terrains;
}

/** A corner counts only when both sides beside it do. */
function withoutLoneCorners(grid: Grid, mask: number): number {
  const has = (direction: number): boolean => (mask & (1 << (direction & 7))) !== 0;
  return DIRECTIONS.reduce((kept, _, i) => {
    const contact = contactOf(grid, i);
    return has(i) && (contact === 'side' || (contact && has(i + 7) && has(i + 1))) ? kept | (1 << i) : kept;
  }, 0);
}

const keyOf = (x: number, y: number): number => y * 0x20000 + x;

/**
 * The changes, followed by each tile of a terrain at or beside them, chosen anew. That choice depends only on the
 * cell's place and on which neighbours have its terrain, so the order of strokes never shows.
 */
export function autotiled(
  grid: Grid,
  sets: readonly UsedSet[],
  rows: Rows,
  changes: readonly PlacedCell[],
): PlacedCell[] {
  const terrains = terrainsOf(sets);
  if (terrains.size === 0) return [...changes];
  const directions = [...DIRECTIONS.keys()].filter((i) => contactOf(grid, i));
  const changed = new Map(changes.map(({ x, y, cell }) => [keyOf(x, y), cell]));
  const names = new Map<Cell, string>();
  const terrainAt = (x: number, y: number): string => {
    const cell = changed.get(keyOf(x, y)) ?? cellAt(rows, x, y);
    if (!names.has(cell)) names.set(cell, dataOfCell(sets, cell)?.terrain ?? '');
    return names.get(cell) as string;
  };
  const fitting = new Map<string, ReturnType<typeof weightedChooser>>();
  const bestFor = (terrain: string, wanted: number): Cell[] => {
    const scored = (terrains.get(terrain) ?? []).map(({ tile, mask }) => {
      const wrong = withoutLoneCorners(grid, mask) ^ withoutLoneCorners(grid, wanted);
      const weights = directions.map((i) => (wrong & (1 << i) ? (contactOf(grid, i) === 'side' ? SIDE_WEIGHT : 1) : 0));
      return { tile, fault: weights.reduce<number>((sum, weight) => sum + weight, 0) };
    });
    const least = Math.min(...scored.map(({ fault }) => fault));
    return scored.filter(({ fault }) => fault === least).map(({ tile }) => cellOf(tile));
  };

  const result = [...changes];
  const seen = new Set<number>();
  const choose = ([x, y]: Vec2): void => {
    const terrain = seen.has(keyOf(x, y)) ? '' : terrainAt(x, y);
    seen.add(keyOf(x, y));
    if (terrain === '') return;
    const wanted = directions.reduce(
      (mask, i) => (terrainAt(...neighbourOf(grid, x, y, i)) === terrain ? mask | (1 << i) : mask),
      0,
    );
    const key = `${wanted} ${terrain}`;
    const cellFor = fitting.get(key) ?? weightedChooser(sets, bestFor(terrain, wanted));
    fitting.set(key, cellFor);
    result.push({ x, y, cell: cellFor(x, y) });
  };
  for (const { x, y } of changes) {
    choose([x, y]);
    for (const i of directions) choose(neighbourOf(grid, x, y, i));
  }
  return result;
}
