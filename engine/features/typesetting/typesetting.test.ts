import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { create } from 'fontkit';
import { describe, expect, it } from 'vitest';
import { missingCharacters } from '../../assets/text/coverage';
import { readFontMetrics } from '../../assets/text/font-file';
import { graphemesOf } from '../../assets/text/graphemes';
import { layOutText } from '../../assets/text/layout';
import { TEXT_FIELDS } from '../../assets/text/style';
import { liveData } from '../../document/schema/field-values';
import { typeset } from './typeset';

const require = createRequire(import.meta.url);
const INTER = readFileSync(require.resolve('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'));
const ARABIC = readFileSync(
  require.resolve('@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2'),
);
const data = {
  // Every letter is 0.6 of the font size wide.
  '/mono.woff2': readFontMetrics(
    readFileSync(require.resolve('@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2')),
  ),
  '/arabic.woff2': readFontMetrics(ARABIC),
  '/both.font.json': { font: '/mono.woff2', fontSize: 10, fallbacks: ['/arabic.woff2'] },
};
const textOf = (text, more = {}) =>
  liveData(TEXT_FIELDS, { text, font: '/mono.woff2', fontSize: 10, lineBreak: true, ...more });
const linesOf = (text, width, more?) => typeset({ data }, textOf(text, more), width).lines.map((line) => line.text);

describe('line breaking', () => {
  it.each([
    ['one two  three', 42, ['one two', 'three']],
    ['a 10\u00a0km', 36, ['a', '10\u00a0km']],
    ['so oui !', 40, ['so', 'oui !']],
    ['and/or', 30, ['and/', 'or']],
    ['a—b', 12, ['a—', 'b']],
    ['日本語。次', 30, ['日本', '語。次']],
    ['あ「いう」', 25, ['あ', '「い', 'う」']],
    ['Zau\u00adber\u00adstab', 44, ['Zau\u00adber-', 'stab']],
    ['Zau\u00adber\u00adstab', 38, ['Zau-', 'ber-', 'stab']],
    ['a\r\n\nb\u2028c', 100, ['a', '', 'b', 'c']],
  ])('breaks %j at a width of %d', (text, width, lines) => {
    expect(linesOf(text, width)).toEqual(lines);
  });

  it('leaves a long word whole when told to', () => {
    expect(linesOf('abcdef g', 20, { cutsWords: false })).toEqual(['abcdef', 'g']);
  });

  it('loses and cuts no grapheme, and fits every line of more than one', () => {
    const unit = fc.constantFrom(...'ab -日。', 'e\u0301', '👩‍👩‍👧', '🇯🇵', 'क्षि');
    fc.assert(
      fc.property(fc.string({ unit }), fc.integer({ min: 1, max: 60 }), (text, width) => {
        const { lines } = typeset({ data }, textOf(text.trimEnd()), width);
        const visible = (part) => graphemesOf(part).filter((each) => each !== ' ');
        expect(lines.flatMap((line) => visible(line.text))).toEqual(visible(text));
        for (const line of lines) if (line.cells.length > 1) expect(line.width).toBeLessThanOrEqual(width + 1e-6);
      }),
      { seed: 1 },
    );
  });
});

describe('measuring', () => {
  const [inter, arabic] = [create(INTER), create(ARABIC)];
  const shapedWidth = (font, text, features) => (font.layout(text, features).advanceWidth * 10) / font.unitsPerEm;

  it('kerns the default font as a shaper does', () => {
    expect(typeset({ data }, textOf('AVATAR', { font: '' }), 0).width).toBeLessThan(
      layOutText({ data }, textOf('AVATAR', { font: '' }), 0).width - 2,
    );
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'AVTWYLPFaeorvy.,"17 é') }), (text) => {
        const { width } = typeset({ data }, textOf(text, { font: '' }), 0);
        expect(width).toBeCloseTo(shapedWidth(inter, text, { calt: false }), 6);
      }),
      { seed: 1 },
    );
  });

  it.each(['السلام', 'عليكم', 'المفتاح', 'لا', 'مَرْحَبًا', 'می\u200cخواهم'])('joins the letters of %s', (word) => {
    const { width } = typeset({ data }, textOf(word, { font: '/both.font.json' }), 0);
    expect(width).toBeCloseTo(shapedWidth(arabic, word, { kern: false }), 6);
  });

  it('counts leading and tracking as the plain layout does', () => {
    const text = textOf('abc\nd', { lineHeight: 2, leading: 1.5, tracking: 0.1 });
    expect(typeset({ data }, text, 0)).toMatchObject({ width: 22, height: 50 });
  });
});

it("tries a style's fallbacks and the project's, and lists what they all lack", () => {
  const source = { data, settings: { pixelArt: false, fallbackFonts: ['/arabic.woff2'] } };
  const widthOf = (from, font) => layOutText(from, textOf('ب', { font }), 0).width;
  expect([widthOf(source, '/mono.woff2'), widthOf({ data }, '/both.font.json')]).toEqual([9.93, 9.93]);
  expect(missingCharacters({ data }, textOf(''), 'aب日 日\n\u200d')).toEqual(['ب', '日']);
  expect(missingCharacters(source, textOf(''), 'aب日')).toEqual(['日']);
});
