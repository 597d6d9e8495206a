import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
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
