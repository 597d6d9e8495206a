import type { Json } from '@diorama/engine/base/json';
import { STEPS } from '@diorama/engine/features/tilemap/grid';
import { joinsOf, maskOf } from '@diorama/engine/features/tilemap/terrain';
import type { TileSet } from '@diorama/engine/features/tilemap/tile-set';
import type { Spot } from './TileBoard';
import type { TileChanges } from './tile-edits';

/** Takes each spot that the pointer passes, from the pressed one on, and returns all that the stroke changes so far. */
export type Stroke = (spot: Spot) => TileChanges;

type Changes = Map<number, Record<string, Json | undefined>>;

/** In tiles. A shorter drag is a click that slipped, even if it slipped onto the next tile. */
const ANIMATION_DRAG = 0.6;

/** The index in `STEPS` of the ninth of a tile that a spot lies in; -1 for the middle. */
const zoneOf = ({ within: [x, y] }: Spot): number =>
  STEPS.findIndex(([dx, dy]) => dx === Math.floor(x * 3) - 1 && dy === 1 - Math.floor(y * 3));

const tilesApart = (a: Spot, b: Spot): number =>
  Math.hypot(a.column + a.within[0] - b.column - b.within[0], a.row + a.within[1] - b.row - b.within[1]);

/** Makes the tiles from the pressed one to the pointer its animation. `tiles` are the numbers of all on the board. */
export function animationStroke(tiles: readonly number[], from: Spot): Stroke {
  const first = from.tile?.tile ?? Infinity;
  return (spot) => {
    const frames = tiles.filter((tile) => tile >= first && tile <= (spot.tile?.tile ?? Infinity));
    const isDrag = frames.length > 1 && tilesApart(from, spot) >= ANIMATION_DRAG;
    return new Map(isDrag ? [[first, { frames, durations: undefined }]] : []);
  };
}

/** The pressed tile decides whether it sets or clears. Outlines stay stored, and are back once a tile is not solid. */
export function solidStroke(set: TileSet, from: Spot): Stroke {
  const solid = !set.byNumber.get(from.tile?.tile ?? 0)?.solid;
  const changes: Changes = new Map();
  return ({ tile }) => (tile ? changes.set(tile.tile, { solid }) : changes);
}

/** The pressed tile decides whether it sets or clears. A tile that has no collision yet becomes solid too. */
export function oneWayStroke(set: TileSet, from: Spot): Stroke {
  const oneWay = !set.byNumber.get(from.tile?.tile ?? 0)?.oneWay;
  const changes: Changes = new Map();
  return ({ tile }) => {
    if (!tile) return changes;
    const needsCollision = oneWay && !set.byNumber.get(tile.tile)?.shapes.length;
    return changes.set(tile.tile, { oneWay, ...(needsCollision && { solid: true }) });
  };
}

/**
 * Marking a side marks the tile's middle too, so a stroke often starts on what is marked already. That is why erasing
 * is asked for, and not guessed from the first zone.
 */
export function terrainStroke(set: TileSet, terrain: string, erases: boolean): Stroke {
  const changes: Changes = new Map();
  return (spot) => {
    if (!spot.tile) return changes;
    const { tile } = spot.tile;
    const before = { ...set.byNumber.get(tile), ...changes.get(tile) };
    const [zone, isOurs] = [zoneOf(spot), before.terrain === terrain];
    const [mask, bit] = [isOurs ? maskOf(String(before.joins)) : 0, zone < 0 ? 0 : 1 << zone];
    if (!erases) changes.set(tile, { terrain, joins: joinsOf(mask | bit) });
    else if (isOurs)
      changes.set(tile, zone < 0 ? { terrain: '', joins: '' } : { terrain, joins: joinsOf(mask & ~bit) });
    return changes;
  };
}

/**
 * Marks the rectangle of tiles between the press and the pointer as one patch of a terrain: each tile joins its neighbours
 * in the rectangle. `tiles` are the numbers of all on the board, which has `columns` to a row.
 */
export function terrainBlockStroke(tiles: readonly number[], columns: number, terrain: string, from: Spot): Stroke {
  const isBetween = (value: number, a: number, b: number): boolean => (value - a) * (value - b) <= 0;
  return (to) => {
    const holds = (column: number, row: number): boolean =>
      isBetween(column, from.column, to.column) && isBetween(row, from.row, to.row);
    const changes: Changes = new Map();
    for (const [index, tile] of tiles.entries()) {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      if (!holds(column, row)) continue;
      const mask = STEPS.reduce((bits, [dx, dy], i) => (holds(column + dx, row - dy) ? bits | (1 << i) : bits), 0);
      changes.set(tile, { terrain, joins: joinsOf(mask) });
    }
    return changes;
  };
}
