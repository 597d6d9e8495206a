import type { Bounds } from '../../../base/math/affine';
import { overlaps } from '../../../base/math/bounds';
import type { TileChunks } from './chunk-state';

/** Chunks along one axis, half of them on each side of the origin. A key then still fits a double's whole numbers. */
const SPAN = 2 ** 26;

const chunkKey = (x: number, y: number): number => (y + SPAN / 2) * SPAN + x + SPAN / 2;

export function areaOfChunk({ side }: TileChunks, key: number): Bounds {
  const [x, y] = [(key % SPAN) - SPAN / 2, Math.floor(key / SPAN) - SPAN / 2];
  return { left: x * side, bottom: y * side, right: (x + 1) * side, top: (y + 1) * side };
}

/** The first and last column and row of the chunks that meet both an area and the extent. */
function rangeIn({ side, extent }: TileChunks, area: Bounds): Bounds {
  return {
    left: Math.ceil(Math.max(area.left, extent.left) / side) - 1,
    bottom: Math.ceil(Math.max(area.bottom, extent.bottom) / side) - 1,
    right: Math.floor(Math.min(area.right, extent.right) / side),
    top: Math.floor(Math.min(area.top, extent.top) / side),
  };
}

/** The keys of the chunks that an area meets, if only by an edge. */
export function chunksIn(chunks: TileChunks, area: Bounds): number[] {
  const keys: number[] = [];
  if (!overlaps(area, chunks.extent)) return keys;
  const { left, bottom, right, top } = rangeIn(chunks, area);
  for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) keys.push(chunkKey(x, y));
  return keys;
}

/** Whether an area meets a built chunk. A box across the whole map costs no more than the chunks that are built. */
export function meetsAny(chunks: TileChunks, area: Bounds): boolean {
  const { left, bottom, right, top } = rangeIn(chunks, area);
  if ((right - left + 1) * (top - bottom + 1) <= chunks.built.size)
    return chunksIn(chunks, area).some((key) => chunks.built.has(key));
  for (const key of chunks.built.keys()) if (overlaps(areaOfChunk(chunks, key), area)) return true;
  return false;
}
