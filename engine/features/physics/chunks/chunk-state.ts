import type { Bounds } from '../../../base/math/affine';
import { overlaps, unionOf } from '../../../base/math/bounds';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Component } from '../../../world/component';
import type { Versioned } from '../../../world/plain-state';

/** With more changed areas than this in one step, every built chunk is looked at again. */
const MAX_CHANGES = 64;

/** The space of a large tile map's object, cut into squares. All lengths are in that space. */
export interface ChunkGrid {
  /** The side of a chunk. */
  side: number;
  /** No shape lies outside it. */
  extent: Bounds;
}

/**
 * A collision object with a large tile map has colliders only where something could meet them. It has every shape that
 * meets a built chunk, whole, so the edge of a chunk is never the edge of a collider.
 */
export interface TileChunks extends ChunkGrid, Versioned {
  /** By the key of each built chunk: the period in which something was last near it. */
  built: Map<number, number>;
  /** By the text of the shape's outline. `corner` is one of its points. */
  pieces: Map<string, { bounds: Bounds; corner: Vec2; colliders: number[] }>;
  /** Where tiles have changed since the pieces last followed them. */
  changed: Bounds[] | 'everywhere';
}

export function createChunks({ side, extent }: ChunkGrid): TileChunks {
  return { isVersioned: true, version: 0, side, extent, built: new Map(), pieces: new Map(), changed: [] };
}

/** Undefined for a collision object that has all of its colliders, or none. */
export const chunksOf = ({ state }: Component): TileChunks | undefined =>
  (state as { chunks?: TileChunks } | undefined)?.chunks;

/** `area` meets every shape that came or went. With `isAll`, shapes outside it may have gone too. */
export function noteChangedTiles(chunks: TileChunks, area: Bounds | undefined, isAll = false): void {
  chunks.version++;
  if (area) chunks.extent = unionOf(chunks.extent, area);
  if (isAll) chunks.changed = 'everywhere';
  const { changed } = chunks;
  if (!area || changed === 'everywhere') return;
  const last = changed.at(-1);
  // The cells of a blast make one area, but a long line of them must not grow into the whole map.
  const joined = last && overlaps(last, area) ? unionOf(last, area) : undefined;
  if (joined && Math.max(joined.right - joined.left, joined.top - joined.bottom) <= 2 * chunks.side)
    changed[changed.length - 1] = joined;
  else if (changed.push(area) > MAX_CHANGES) chunks.changed = 'everywhere';
}
