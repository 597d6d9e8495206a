import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { brotliCompressSync, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import INTER_KERNING from '../../features/typesetting/inter-kerning.json';
import DEFAULT_METRICS from './default-metrics.json';
import { readFontMetrics } from './font-file';

const fontsource = (name) =>
  readFileSync(
    createRequire(import.meta.url).resolve(`@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`),
  );

const words = (...values) => Buffer.from(new Uint16Array(values).buffer).swap16();
const zeros = (count) => Array(count).fill(0);
/** Gives three codes from `first` on the glyphs 1 to 3. */
const basicMap = (first) => [4, 32, 0, 4, 0, 0, 0, first + 2, 0xffff, 0, first, 0xffff, 1 - first, 1, 0, 0];
/** 1000 units to the em. A is 500 wide, and B and C share the last advance, 700. There are no outlines. */
const TABLES = {
  cmap: words(0, 1, 3, 1, 0, 12, ...basicMap(65)),
  head: words(...zeros(9), 1000, ...zeros(17)),
  hhea: words(0, 0, 800, -200, ...zeros(13), 3),
  hmtx: words(0, 0, 500, 0, 700, 0),
};
const METRICS = { unitsPerEm: 1000, ascent: 800, descent: 200, runs: [65, 1, 500, 66, 2, 700] };

function fontFile(isWoff, changed = {}) {
  const entries = Object.entries({ ...TABLES, ...changed });
  const header = isWoff
    ? Buffer.concat([Buffer.from('wOFF'), words(0, 0, 0, 0, entries.length), Buffer.alloc(30)])
    : words(1, 0, entries.length, 0, 0, 0);
  let at = header.length + entries.length * (isWoff ? 20 : 16);
  const tables = entries.map(([tag, plain]) => {
    const stored = isWoff && deflateSync(plain).length < plain.length ? deflateSync(plain) : plain;
    const entry = isWoff ? words(0, at, 0, stored.length, 0, plain.length, 0, 0) : words(0, 0, 0, at, 0, plain.length);
    at += stored.length;
    return [Buffer.concat([Buffer.from(tag), entry]), stored];
  });
  return Buffer.concat([header, ...tables.map(([entry]) => entry), ...tables.map(([, stored]) => stored)]);
}

/** With a transformed hmtx. `more` is the directory entry of a fifth table. */
function woff2File(more = []) {
  const { cmap, head, hhea, hmtx } = TABLES;
  const advances = Buffer.concat([Buffer.of(3), words(0, 500, 700)]);
  const packed = brotliCompressSync(Buffer.concat([cmap, head, hhea, advances]));
  return Buffer.concat([
    Buffer.from('wOF2'),
    words(1, 0, 0, 0, more.length > 0 ? 5 : 4, 0, 0, 0, 0, packed.length, ...zeros(12)),
    Buffer.of(0, cmap.length, 1, head.length, 2, hhea.length, 64 + 3, hmtx.length, advances.length, ...more),
    packed,
  ]);
}

test.each([
  ['TrueType', fontFile(false)],
  ['WOFF', fontFile(true)],
  ['WOFF2', woff2File()],
])('a %s file gives its advances', (_, file) => {
  expect(readFontMetrics(file)).toEqual(METRICS);
});

test('the stored metrics of the default fonts are those of their files', () => {
  expect(readFontMetrics(fontsource('inter'))).toEqual({ ...DEFAULT_METRICS.regular, kerning: INTER_KERNING });
  const pixelFont = createRequire(import.meta.url).resolve('@fontsource/tiny5/files/tiny5-latin-400-normal.woff2');
  expect(readFontMetrics(readFileSync(pixelFont))).toEqual(DEFAULT_METRICS.pixel);
});

test('the ascent and descent are those of hhea, even where OS/2 asks for its own', () => {
  const os2 = words(1, ...zeros(30), 128, 0, 0, 900, -300, ...zeros(7));
  expect(readFontMetrics(fontFile(false, { 'OS/2': os2 }))).toEqual(METRICS);
});

test('a font with only a kern table gives its pairs, and one with a damaged table still gives its advances', () => {
  const kern = words(0, 1, 0, 20, 1, 1, 0, 0, 0, 1, 2, -40);
  expect(readFontMetrics(fontFile(false, { kern })).kerning).toEqual([
    [{ classes: ['B'], rows: [['A', [0, -40]]], isFull: false }],
  ]);
  expect(readFontMetrics(fontFile(false, { GPOS: words(1, 0, 999, 999, 999) }))).toEqual(METRICS);
});

test('a Unicode map wins over a map of symbols', () => {
  const cmap = words(0, 2, 0, 3, 0, 20, 3, 0, 0, 52, ...basicMap(65), ...basicMap(0xf041));
  expect(readFontMetrics(fontFile(false, { cmap }))).toEqual(METRICS);
});

test('a font that claims billions of bytes or characters is refused', () => {
  expect(readFontMetrics(woff2File([5, 0x87, 0xff, 0xff, 0xff, 0x7f]))).toBeUndefined();
  for (const map of [
    [10, ...zeros(7), 0xffff, 0xffff],
    [12, ...zeros(5), 0xffff, 0xffff],
  ])
    expect(readFontMetrics(fontFile(false, { cmap: words(0, 1, 3, 10, 0, 12, ...map) }))).toBeUndefined();
});

test('a font gives sound metrics or none, however it is damaged', () => {
  const fonts = fc.constantFrom(fontFile(false), fontFile(true), woff2File(), fontsource('jetbrains-mono'));
  fc.assert(
    fc.property(fonts, fc.array(fc.tuple(fc.nat(199), fc.nat(255)), { maxLength: 6 }), (font, changes) => {
      const bytes = Uint8Array.from(font);
      for (const [at, byte] of changes) bytes[at] = byte;
      const metrics = readFontMetrics(bytes);
      expect(!metrics || (metrics.unitsPerEm > 0 && metrics.runs.every(Number.isInteger))).toBe(true);
    }),
    { seed: 1, numRuns: 150 },
  );
});
