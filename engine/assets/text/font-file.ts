import { decompress } from 'brotli/decompress.js';
import { inflateSync } from 'fflate';
import type { FontMetrics } from './metrics';

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
const LAST_CODE_POINT = 0x10ffff;
/** The first of the tables that WOFF2 names by number, and the two whose transform it marks the other way round. */
const WOFF2_TAGS = ['cmap', 'head', 'hhea', 'hmtx'];
const [WOFF2_GLYF, WOFF2_LOCA, WOFF2_NAMED] = [10, 11, 63];

type Tables = Map<string, () => Uint8Array>;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const tagAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));

function unpackedSize(size: number): number {
  if (size > MAX_UNPACKED_BYTES) throw new RangeError('The font is too large.');
  return size;
}

function plainTables(bytes: Uint8Array): Tables {
  const view = viewOf(bytes);
  const tables: Tables = new Map();
  for (let i = 0, at = 12; i < view.getUint16(4); i++, at += 16) {
    const start = view.getUint32(at + 8);
    const end = start + view.getUint32(at + 12);
    tables.set(tagAt(bytes, at), () => bytes.subarray(start, end));
  }
  return tables;
}

function woffTables(bytes: Uint8Array): Tables {
  const view = viewOf(bytes);
  const tables: Tables = new Map();
  for (let i = 0, at = 44; i < view.getUint16(12); i++, at += 20) {
    const [start, packed, size] = [4, 8, 12].map((offset) => view.getUint32(at + offset));
    const stored = bytes.subarray(start, start + packed);
    tables.set(tagAt(bytes, at), () =>
      packed < size ? inflateSync(stored.subarray(2), { out: new Uint8Array(unpackedSize(size)) }) : stored,
    );
  }
  return tables;
}

function woff2Tables(bytes: Uint8Array): Tables {
  const view = viewOf(bytes);
  let at = 48;
  const readLength = (): number => {
    let value = 0;
    do value = value * 128 + (view.getUint8(at) & 127);
    while (view.getUint8(at++) > 127);
    return value;
  };
  const places: { tag: string; start: number; end: number; isTransformed: boolean }[] = [];
  let size = 0;
  for (let i = 0; i < view.getUint16(12); i++) {
    const flags = view.getUint8(at++);
    const number = flags & 63;
    const tag = number === WOFF2_NAMED ? tagAt(bytes, at) : WOFF2_TAGS[number];
    if (number === WOFF2_NAMED) at += 4;
    const isTransformed = number === WOFF2_GLYF || number === WOFF2_LOCA ? flags >> 6 === 0 : flags >> 6 !== 0;
    const original = readLength();
    const start = size;
    size += isTransformed ? readLength() : original;
    places.push({ tag, start, end: size, isTransformed });
  }
  const all = decompress(bytes.subarray(at, at + view.getUint32(20)), unpackedSize(size));
  return new Map(
    places.map(({ tag, start, end, isTransformed }) => [
      // A transformed hmtx is a byte of flags, and then the advances with nothing between them.
      isTransformed ? `${tag}*` : tag,
      () => all.subarray(start, end),
    ]),
  );
}

/** Calls `visit` for each character of the fullest Unicode map, in rising order. */
function eachCharacter(cmap: DataView, visit: (code: number, glyph: number) => void): void {
  const starts = Array.from({ length: cmap.getUint16(2) }, (_, i) => 4 + i * 8)
    .filter((at) => [0, 3].includes(cmap.getUint16(at)))
    .map((at) => cmap.getUint32(at + 4));
  const [full, basic] = [12, 4].map((format) => starts.find((start) => cmap.getUint16(start) === format));
  let next = 0;
  if (full !== undefined) {
    for (let i = 0, at = full + 16; i < cmap.getUint32(full + 12); i++, at += 12) {
      const [first, last] = [cmap.getUint32(at), Math.min(cmap.getUint32(at + 4), LAST_CODE_POINT)];
      for (next = Math.max(next, first); next <= last; next++) visit(next, cmap.getUint32(at + 8) + next - first);
    }
    return;
  }
  if (basic === undefined) throw new RangeError('The font has no Unicode map.');
  const stride = cmap.getUint16(basic + 6);
  for (let at = basic + 14; at < basic + 14 + stride; at += 2) {
    const [first, delta, offset] = [1, 2, 3].map((column) => cmap.getUint16(at + 2 + column * stride));
    for (next = Math.max(next, first); next <= Math.min(cmap.getUint16(at), 0xfffe); next++) {
      const base = offset === 0 ? next : cmap.getUint16(at + 2 + 3 * stride + offset + (next - first) * 2);
      if (base !== 0 || offset === 0) visit(next, (base + delta) & 0xffff);
    }
  }
}

function read(bytes: Uint8Array): FontMetrics {
  const signature = tagAt(bytes, 0);
  const tables = (signature === 'wOF2' ? woff2Tables : signature === 'wOFF' ? woffTables : plainTables)(bytes);
  const table = (tag: string): DataView => viewOf(tables.get(tag)?.() ?? new Uint8Array());
  const isPacked = tables.has('hmtx*');
  const [hhea, hmtx] = [table('hhea'), table(isPacked ? 'hmtx*' : 'hmtx')];
  const unitsPerEm = table('head').getUint16(18);
  if (unitsPerEm === 0) throw new RangeError('The font has no size.');
  const runs: number[] = [];
  eachCharacter(table('cmap'), (code, glyph) => {
    if (glyph === 0) return;
    // The glyphs past the last entry share its advance.
    const entry = Math.min(glyph, hhea.getUint16(34) - 1);
    const advance = hmtx.getUint16(isPacked ? 1 + entry * 2 : entry * 4);
    const last = runs.length - 3;
    if (runs[last] + runs[last + 1] === code && runs[last + 2] === advance) runs[last + 1]++;
    else runs.push(code, 1, advance);
  });
  return { unitsPerEm, ascent: hhea.getInt16(4), descent: Math.abs(hhea.getInt16(6)), runs };
}

/** From a TrueType, OpenType, WOFF or WOFF2 file. Undefined for a damaged one, which drawing reports as it loads it. */
export function readFontMetrics(bytes: Uint8Array): FontMetrics | undefined {
  try {
    return read(bytes);
  } catch {
    return undefined;
  }
}
