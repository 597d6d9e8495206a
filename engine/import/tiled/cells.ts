import { Decompress } from 'fzstd';
import { type Cell, cellOf, MAX_TILE, reoriented } from '../../features/tilemap/cell';
import { formatRow, MAX_COORDINATE, MAX_LAYER_CELLS } from '../../features/tilemap/rows';
import type { Entry } from '../entry';
import type { MapGeometry } from './geometry';
import { bytesIn } from './tile-sets';

const COORDINATE = { min: -MAX_COORDINATE, max: MAX_COORDINATE, integer: true };
export const GID = { min: 0, max: 0xffffffff, integer: true };

/** The four top bits of a global id. The id may be above 2^31, so it is shifted without a sign. */
export function flagsOf(gid: number): {
  tile: number;
  flipH: boolean;
  flipV: boolean;
  diagonal: boolean;
  third: boolean;
} {
  const bits = gid >>> 28;
  return {
    tile: gid & 0x0fffffff,
    flipH: !!(bits & 8),
    flipV: !!(bits & 4),
    diagonal: !!(bits & 2),
    third: !!(bits & 1),
  };
}

export function cellOfGid(gid: number, isHexagonal: boolean): Cell {
  const { tile, flipH, flipV, diagonal, third } = flagsOf(gid);
  if (isHexagonal || !diagonal)
    return cellOf(tile, { flipH, flipV, turns: isHexagonal ? Number(diagonal) + 2 * Number(third) : 0 });
  // Tiled swaps the axes first, and mirrors the result.
  let cell = cellOf(tile, { flipH: false, flipV: true, turns: 1 });
  if (flipH) cell = reoriented(cell, 'flipH', 4);
  return flipV ? reoriented(cell, 'flipV', 4) : cell;
}

/** The decoder sets aside as much memory as the header asks for, so that is looked at first. */
function windowOfZstd(packed: Uint8Array): number {
  const flags = packed[4];
  if (!(flags & 32)) return 2 ** (11 + (packed[5] >> 3));
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return packed.subarray(start, start + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}

function unzstd(holder: Entry, packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  try {
    if (windowOfZstd(packed) > Math.max(length, 1 << 24)) throw new Error('It asks for too much memory.');
    new Decompress((chunk) => {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }).push(packed, true);
  } catch {
    holder.fail('Its zstd data is damaged, or holds more cells than the layer.');
  }
  return bytes.subarray(0, filled);
}

function gidsIn(layer: Entry, holder: Entry, count: number): ArrayLike<number> {
  const [encoding, compression] = [layer.text('encoding', 'csv'), layer.text('compression', '')];
  if (typeof holder.raw('data') !== 'string') return holder.numbers('data', undefined, GID);
  if (encoding === 'csv') {
    const gids = (holder.text('data').match(/[^\s,]+/g) ?? []).map(Number);
    return gids.every((gid) => gid === gid >>> 0)
      ? gids
      : holder.fail('Its CSV data holds something that is no tile id.');
  }
  if (encoding !== 'base64' || !['', 'zlib', 'gzip', 'zstd'].includes(compression))
    layer.fail(`Tile data in "${`${encoding} ${compression}`.trim()}" is not a form that Tiled writes.`);
  const packed = bytesIn(holder, 'data');
  if (packed.length === 0) return [];
  const bytes =
    compression === ''
      ? packed
      : compression === 'zstd'
        ? unzstd(holder, packed, count * 4)
        : holder.job.inflate(holder.file, packed, count * 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Uint32Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(i * 4, true));
}

/** The rows of a tile layer, finite or in chunks, and the numbers of the tiles that it uses. */
export function rowsOfLayer(
  layer: Entry,
  { grid, rows: mapRows }: MapGeometry,
  isInfinite: boolean,
): { rows: string[]; used: Set<number> } {
  const name = layer.text('name', '');
  const isChunked = layer.has('chunks');
  const isBlank = isInfinite && String(layer.raw('data') ?? '').trim() === '';
  const pieces = (isChunked ? layer.entries('chunks') : isBlank ? [] : [layer]).map((holder) => {
    const [x, y] = ['x', 'y'].map((axis) => holder.number(axis, 0, COORDINATE));
    const [width, height] = ['width', 'height'].map((side) => holder.count(side, undefined, MAX_COORDINATE));
    return { holder, x, top: mapRows - 1 - y, width, height };
  });
  const spans = new Map<number, { from: number; to: number }>();
  let area = 0;
  for (const { x, top, width, height } of pieces) {
    area += Math.max(1, width) * height;
    if (area > MAX_LAYER_CELLS || x + width > MAX_COORDINATE || Math.max(top, height - top) > MAX_COORDINATE)
      area = Infinity;
    for (let y = top; y > top - height && area < Infinity; y--)
      spans.set(y, { from: Math.min(x, spans.get(y)?.from ?? x), to: Math.max(x + width, spans.get(y)?.to ?? x) });
  }
  if (area === Infinity || [...spans.values()].reduce((sum, { from, to }) => sum + to - from, 0) > MAX_LAYER_CELLS)
    layer.job.fail(
      layer.file,
      `The layer "${name}" spans more than ${MAX_LAYER_CELLS} cells, or lies too far out. Split the map.`,
    );

  const rows = new Map<number, Uint32Array>();
  const used = new Set<number>();
  for (const { holder, x, top, width, height } of pieces) {
    const gids = gidsIn(layer, holder, width * height);
    if (gids.length !== width * height)
      holder.fail(`The layer "${name}" has ${gids.length} cells where ${width} by ${height} are expected.`);
    for (let i = 0; i < gids.length; i++) {
      const tile = gids[i] & 0x0fffffff;
      if (tile === 0) continue;
      if (tile > MAX_TILE) holder.fail(`The layer "${name}" uses tile ${tile}, which no tile set has.`);
      const y = top - Math.floor(i / width);
      const { from = 0, to = 0 } = spans.get(y) ?? {};
      const row = rows.get(y) ?? new Uint32Array(to - from);
      rows.set(y, row);
      row[x + (i % width) - from] = tile === gids[i] ? tile : cellOfGid(gids[i], grid.kind === 'hexagonal');
      used.add(tile);
    }
  }
  const sorted = [...rows].sort(([a], [b]) => b - a);
  return { rows: sorted.flatMap(([y, cells]) => formatRow(y, spans.get(y)?.from ?? 0, cells) ?? []), used };
}
