import { create, type Font, registerFormat, registerShaper } from 'fontkit/core';
import { TTFFont } from 'fontkit/formats/TTFFont';
import { WOFF2Font } from 'fontkit/formats/WOFF2Font';
import { WOFFFont } from 'fontkit/formats/WOFFFont';
import { ArabicShaper } from 'fontkit/shapers/ArabicShaper';
import { readForms, readKerning } from './font-shaping';
import type { FontMetrics } from './metrics';

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
/** The `cmap` platforms whose codes are Unicode's: Unicode itself, and Windows. */
const UNICODE_PLATFORMS = [0, 3];
/** The `cmap` formats for all of Unicode, and for its first 65,536 code points. */
const [FULL_MAP, BASIC_MAP] = [12, 4];
/** Ends every basic map, and is no character. */
const BASIC_MAP_END = 0xffff;
const MAX_CODE = 0x10ffff;

// fontkit's main entry would also bring the shapers of scripts that measuring does not shape.
for (const format of [TTFFont, WOFFFont, WOFF2Font]) registerFormat(format);
registerShaper(ArabicShaper);

/**
 * The members of a fontkit font that its types leave out. Its public way to an advance, `glyphForCodePoint`, decodes
 * every outline, fails on a font of bitmaps, and misreads WOFF2's transformed `hmtx`.
 */
interface OpenFont extends Font {
  directory: { tables: Record<string, { length: number; transformLength?: number }> };
  cmap: { tables: { platformID: number; encodingID: number; table: { version: number } }[] };
  _cmapProcessor: { lookup(code: number): number };
  _getTableStream(tag: string): { readBuffer(length: number): Uint8Array };
}

/** fontkit allocates whatever size a compressed font claims to have, so this comes before any table is read. */
function checkUnpackedSize({ type, directory: { tables } }: OpenFont): void {
  if (type === 'TTF') return;
  // WOFF2 is unpacked whole, and WOFF one table at a time.
  const unpacked =
    type === 'WOFF2'
      ? Object.keys(tables)
      : ['cmap', 'head', 'hhea', 'hmtx', 'OS/2', 'GDEF', 'GPOS', 'GSUB', 'kern', 'glyf', 'loca', 'CFF '];
  const size = unpacked.reduce((sum, tag) => sum + (tables[tag]?.transformLength ?? tables[tag]?.length ?? 0), 0);
  if (size > MAX_UNPACKED_BYTES) throw new RangeError('The font is too large.');
}

/** Leaves the font only its fullest Unicode map, since fontkit prefers a map of symbols. Returns the map's format. */
function keepUnicodeMap({ cmap }: OpenFont): number {
  const maps = cmap.tables.filter(({ platformID }) => UNICODE_PLATFORMS.includes(platformID)).map(({ table }) => table);
  const table = maps.find(({ version }) => version === FULL_MAP) ?? maps.find(({ version }) => version === BASIC_MAP);
  if (!table) throw new RangeError('The font has no Unicode map.');
  cmap.tables = [{ platformID: 0, encodingID: 4, table }];
  return table.version;
}

/** Gives a glyph's advance, in font units. */
function advancesOf(font: OpenFont): (glyph: number) => number {
  const lastEntry = font.hhea.numberOfMetrics - 1;
  const { length, transformLength } = font.directory.tables.hmtx;
  const bytes = font._getTableStream('hmtx').readBuffer(transformLength ?? length);
  const hmtx = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // A transformed table is a byte of flags and then the advances. A plain one has a bearing after each advance.
  const [start, stride] = transformLength === undefined ? [0, 4] : [1, 2];
  // The glyphs past the last entry share its advance.
  return (glyph) => hmtx.getUint16(start + Math.min(glyph, lastEntry) * stride);
}

function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Damage in the tables for shaping costs the font only its kerning or its joined forms. */
function read(bytes: Uint8Array): FontMetrics {
  const font = create(bytes) as OpenFont;
  checkUnpackedSize(font);
  // `font.ascent` and `font.descent` come from the OS/2 table in some fonts, which would move the text of existing games.
  const { unitsPerEm, hhea } = font;
  if (unitsPerEm === 0) throw new RangeError('The font has no size.');
  const mapFormat = keepUnicodeMap(font);
  const advanceOf = advancesOf(font);
  const runs: number[] = [];
  const charactersOf = new Map<number, string>();
  for (const code of font.characterSet) {
    if (mapFormat === BASIC_MAP && code === BASIC_MAP_END) continue;
    const glyph = font._cmapProcessor.lookup(code);
    const advance = advanceOf(glyph);
    if (glyph > 0 && code <= MAX_CODE)
      charactersOf.set(glyph, (charactersOf.get(glyph) ?? '') + String.fromCodePoint(code));
    const last = runs.length - 3;
    if (runs[last] + runs[last + 1] === code && runs[last + 2] === advance) runs[last + 1]++;
    else runs.push(code, 1, advance);
  }
  const kerning = unlessDamaged(() => readKerning(font, charactersOf));
  const forms = unlessDamaged(() => readForms(font, advanceOf));
  const [ascent, descent] = [hhea.ascent, Math.abs(hhea.descent)];
  return { unitsPerEm, ascent, descent, runs, ...(kerning && { kerning }), ...(forms && { forms }) };
}

/** From a TrueType, OpenType, WOFF or WOFF2 file. Undefined for a damaged one, which drawing reports as it loads it. */
export function readFontMetrics(bytes: Uint8Array): FontMetrics | undefined {
  return unlessDamaged(() => read(bytes));
}
