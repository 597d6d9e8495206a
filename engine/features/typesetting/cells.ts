// Cuts text into graphemes, and measures each.

import { graphemesOf } from '../../assets/text/graphemes';
import type { TextLayout } from '../../assets/text/layout';
import {
  advanceIn,
  advanceOf,
  type FontMetrics,
  type FontSource,
  fontsOf,
  isInvisible,
} from '../../assets/text/metrics';
import { glyphsOf } from '../../assets/text/style';
import type { Cell, Span } from '../../assets/text/typesetter';
import { own } from '../../base/json';
import INTER_KERNING from './inter-kerning.json';
import { areJoined } from './joining';
import { kerningOf } from './kerning';

const TAB = '    ';
/** Each of these is a grapheme of its own. */
const PRINTABLE_ASCII = /^[ -~]*$/;
/** From here on, a grapheme that starts with a sign and goes on, or a flag, is one picture. */
const FIRST_SIGN = 0x2190;

const codeOf = (text: string): number => text.codePointAt(0) as number;

/** A grapheme that starts in one span and ends in another has the look of the first. */
function cut(spans: readonly Span[]): Cell[] {
  let [at, span, spanEnd] = [0, -1, 0];
  const whole = spans.map(({ text }) => text).join('');
  return (PRINTABLE_ASCII.test(whole) ? whole.split('') : graphemesOf(whole)).map((text, index) => {
    while (at >= spanEnd) spanEnd += spans[++span].text.length;
    at += text.length;
    return {
      text: text === '\t' ? TAB : text,
      look: spans[span].look,
      inset: spans[span].inset,
      index,
      advance: 0,
      spacing: 0,
      kerning: 0,
      isEstimated: false,
      joinsBefore: false,
      joinsAfter: false,
    };
  });
}

/** In font sizes. The marks on a letter count only if a font gives them a width. */
function plainAdvance(fonts: readonly FontMetrics[], text: string): number {
  if (text.length === 1) return isInvisible(codeOf(text)) ? 0 : advanceOf(fonts, codeOf(text));
  const [first, ...rest] = Array.from(text.normalize('NFC'), codeOf);
  let advance = isInvisible(first) ? 0 : advanceOf(fonts, first);
  if (first >= FIRST_SIGN) return advance;
  for (const code of rest) if (!isInvisible(code)) advance += advanceOf(fonts, code);
  return advance;
}

/** In font units, for a letter whose shape depends on its neighbours. The two letters of a ligature have half each. */
function joinedAdvance({ forms }: FontMetrics, cells: readonly Cell[], i: number): number | undefined {
  if (!forms) return undefined;
  for (const first of [cells[i - 1], cells[i]]) {
    const pair = first?.joinsAfter && own(forms, first.text[0] + cells[first.index + 1].text[0]);
    if (pair) return pair[Number(first.joinsBefore)] / 2;
  }
  const { text, joinsBefore, joinsAfter } = cells[i];
  return own(forms, text[0])?.[Number(joinsBefore) + 2 * Number(joinsAfter)];
}

function fontWith(fonts: readonly FontMetrics[], code: number): FontMetrics | undefined {
  for (const font of fonts) if (advanceIn(font, code) !== undefined) return font;
  return undefined;
}

/** Thousands of labels may change in a step, so the loop allocates nothing. */
function measureInFonts(source: FontSource, { style }: TextLayout, cells: readonly Cell[]): void {
  const [usual, bold] = [fontsOf(source, style), fontsOf(source, style, true)];
  // Inter's kerning is kept here and not with its advances, which every game with a label carries. Tiny5 has none.
  const isInter = style.font === '' && !source.settings?.pixelArt;
  let lastFont: FontMetrics | undefined;
  let [lastSize, lastCode] = [0, 0];
  for (const cell of cells) {
    const { text, look, inset } = cell;
    const fontSize = look.fontSize ?? style.fontSize;
    const fonts = look.bold ? bold : usual;
    const code = codeOf(text);
    const font = inset ? undefined : fontWith(fonts, code);
    const joined = font && joinedAdvance(font, cells, cell.index);
    cell.isEstimated = !font;
    cell.advance = (font && joined !== undefined ? joined / font.unitsPerEm : plainAdvance(fonts, text)) * fontSize;
    // The kerning that was read is that of letters on their own, which joined forms do not share.
    const isAlone = !cell.joinsBefore && !cell.joinsAfter;
    if (font && isAlone && font === lastFont && fontSize === lastSize) {
      const lookups = isInter && font === fonts[0] ? (INTER_KERNING as FontMetrics['kerning']) : font.kerning;
      cell.kerning = (kerningOf(lookups, lastCode, code) * fontSize) / font.unitsPerEm;
    }
    lastFont = isAlone ? font : undefined;
    lastSize = fontSize;
    lastCode = code;
  }
}

function measureInSheet({ style }: TextLayout, cells: readonly Cell[]): void {
  const glyphs = glyphsOf(style);
  for (const cell of cells) {
    const scale = (cell.look.fontSize ?? style.fontSize) / style.fontSize;
    for (const character of cell.text) cell.advance += (glyphs.get(character)?.advance ?? 0) * scale;
  }
}

export function cellsOf(source: FontSource, layout: TextLayout, spans: readonly Span[]): Cell[] {
  const cells = cut(spans);
  for (let i = 1; i < cells.length; i++)
    cells[i].joinsBefore = cells[i - 1].joinsAfter = areJoined(cells[i - 1].text, cells[i].text);
  if (layout.style.sheet) measureInSheet(layout, cells);
  else measureInFonts(source, layout, cells);
  for (const cell of cells) {
    if (cell.inset) cell.advance = cell.inset.width;
    if (cell.advance > 0 && !cell.joinsAfter) cell.spacing = layout.letterSpacing;
  }
  return cells;
}
