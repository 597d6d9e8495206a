import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import DEFAULT_METRICS from '../../assets/text/default-metrics.json';
import { readFontMetrics } from '../../assets/text/font-file';
import { layOutText } from '../../assets/text/layout';
import { TEXT_FIELDS } from '../../assets/text/style';
import { liveData } from '../../document/schema/field-values';
import { printed } from '../../testing/lua';

const fontsource = (name) =>
  readFileSync(
    createRequire(import.meta.url).resolve(`@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`),
  );
/** Every letter is 0.6 of the font size wide. */
const MONO = fontsource('jetbrains-mono');

const words = (...values) => Buffer.from(new Uint16Array(values).buffer).swap16();
/** 1000 units to the em. A is 500 wide, and B and C share the last advance, 700. */
const TABLES = {
  head: words(...Array(9).fill(0), 1000),
  hhea: words(0, 0, 800, -200, ...Array(13).fill(0), 3),
  hmtx: words(0, 0, 500, 0, 700, 0),
  cmap: words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 0, 0, 0, 67, 0xffff, 0, 65, 0xffff, -64, 1, 0, 0),
};

function fontFile(isWoff) {
  const header = isWoff
    ? Buffer.concat([Buffer.from('wOFF'), words(0, 0, 0, 0, 4), Buffer.alloc(30)])
    : words(1, 0, 4, 0, 0, 0);
  let at = header.length + 4 * (isWoff ? 20 : 16);
  const tables = Object.entries(TABLES).map(([tag, plain]) => {
    const stored = isWoff && zlibSync(plain).length < plain.length ? zlibSync(plain) : plain;
    const entry = isWoff ? words(0, at, 0, stored.length, 0, plain.length, 0, 0) : words(0, 0, 0, at, 0, plain.length);
    at += stored.length;
    return [Buffer.concat([Buffer.from(tag), entry]), stored];
  });
  return Buffer.concat([header, ...tables.map(([entry]) => entry), ...tables.map(([, stored]) => stored)]);
}

describe('font files', () => {
  it.each([false, true])('give their advances, as WOFF: %s', (isWoff) => {
    expect(readFontMetrics(fontFile(isWoff))).toEqual({
      unitsPerEm: 1000,
      ascent: 800,
      descent: 200,
      runs: [65, 1, 500, 66, 2, 700],
    });
  });

  it('agree with the stored metrics of the default font', () => {
    expect(readFontMetrics(fontsource('inter'))).toEqual(DEFAULT_METRICS.regular);
  });

  it('give sound metrics or none, however they are damaged', () => {
    const damage = fc.array(fc.tuple(fc.nat(199), fc.nat(255)), { maxLength: 6 });
    fc.assert(
      fc.property(fc.constantFrom(fontFile(false), fontFile(true), MONO), damage, (font, changes) => {
        const bytes = Uint8Array.from(font);
        for (const [at, byte] of changes) bytes[at] = byte;
        const metrics = readFontMetrics(bytes);
        expect(!metrics || (metrics.unitsPerEm > 0 && metrics.runs.every(Number.isInteger))).toBe(true);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe('layout', () => {
  const bundle = { data: { '/mono.woff2': readFontMetrics(MONO) } };
  const layOut = (text, width, more = {}) =>
    layOutText(
      bundle,
      liveData(TEXT_FIELDS, { text, font: '/mono.woff2', fontSize: 10, lineBreak: true, ...more }),
      width,
    );
  const linesOf = (text, width) => layOut(text, width).lines.map((line) => line.text);

  it('wraps at spaces and hyphens, cuts long words, and keeps empty lines', () => {
    expect(linesOf('one two  three', 42)).toEqual(['one two', 'three']);
    expect(linesOf('well-known', 40)).toEqual(['well-', 'known']);
    expect(linesOf('abcdefg\n\nh', 18)).toEqual(['abc', 'def', 'g', '', 'h']);
  });

  it('breaks between ideographs, but not before a full stop', () => {
    expect(linesOf('日本語。次', 30)).toEqual(['日本', '語。次']);
  });

  it('counts leading between lines and tracking between letters', () => {
    expect(layOut('abc\nd', 0, { lineHeight: 2, leading: 1.5, tracking: 0.1 })).toMatchObject({
      width: 22,
      height: 50,
    });
  });

  it('loses no letter, and fits every line of more than one', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'ab -日。') }),
        fc.integer({ min: 1, max: 60 }),
        (text, width) => {
          const { lines } = layOut(text.trimEnd(), width);
          expect(
            lines
              .map((line) => line.text)
              .join('')
              .replaceAll(' ', ''),
          ).toBe(text.replaceAll(' ', ''));
          for (const line of lines) if (line.text.length > 1) expect(line.width).toBeLessThanOrEqual(width + 1e-6);
        },
      ),
      { seed: 1 },
    );
  });
});

it("measures for scripts with no window, in a project's font and in a text style", async () => {
  const label = {
    id: 'label',
    type: 'label',
    text: 'ab cd',
    font: '/mono.woff2',
    fontSize: 50,
    size: [100, 0],
    lineBreak: true,
  };
  const files = {
    '/mono.woff2': MONO,
    '/big.font.json': { format: 1, font: '/mono.woff2', fontSize: 100, lineHeight: 1 },
  };
  const body = `local m = label.get_text_metrics("#label") print(m.width, m.height, m.line_count)
    m = resource.get_text_metrics("/big.font.json", "abc") print(m.width, m.height)`;
  expect(await printed(body, { components: [label], files })).toEqual(['60 125 2', '180 100']);
});
