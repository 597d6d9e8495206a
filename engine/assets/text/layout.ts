import { advanceOf, type FontSource, fallbacksOf, fontsOf, isMark, isWide, metricsOf } from './metrics';
import { glyphsOf, styleOf, type TextData, type TextStyle } from './style';

export interface TextLine {
  text: string;
  width: number;
  /** The way of its paragraph, where that is known. */
  isRightToLeft?: boolean;
}

/** The same numbers on every machine, with or without a window. All lengths are in the text's own units. */
export interface TextLayout {
  /** What it was made from, with any markup. */
  source: string;
  style: TextStyle;
  /** Paths of fonts, for the characters that the style's font lacks. */
  fallbacks: readonly string[];
  lines: TextLine[];
  width: number;
  height: number;
  /** From one baseline to the next. */
  pitch: number;
  /** Of the first line, down from the top. */
  baseline: number;
  ascent: number;
  descent: number;
  letterSpacing: number;
  /** Set for text with markup: whether its pictures and icons are still those that it was laid out with. */
  isCurrent?(): boolean;
}

const NEVER_FIRST = '、。，．！？：；）」』】〉》〕ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?:;)]\u200d';
const NEVER_LAST = '（「『【〈《〔([\u200d';
const SPACES = ' \u200b\u3000';

const codeOf = (character: string): number => character.codePointAt(0) as number;

function mayBreakBetween(before: string, after: string): boolean {
  if (SPACES.includes(after) || isMark(codeOf(after))) return false;
  if (SPACES.includes(before)) return true;
  if (NEVER_FIRST.includes(after) || NEVER_LAST.includes(before)) return false;
  return isWide(codeOf(before)) || isWide(codeOf(after)) || (before === '-' && !/\d/.test(after));
}

/** `edges[i]` is how far the pen has moved before character `i`. Spaces at a break belong to neither line. */
function wrap(
  characters: string[],
  edges: number[],
  limit: number,
  cutsWords: boolean,
  isAtSpaces: boolean,
): [start: number, end: number][] {
  const spans: [number, number][] = [];
  const firstWord = characters.findIndex((character) => !SPACES.includes(character));
  let [start, lastBreak] = [0, 0];
  for (let i = 1; i < characters.length; i++) {
    const isOffered = !isAtSpaces || (i > firstWord && SPACES.includes(characters[i - 1]));
    if (isOffered && mayBreakBetween(characters[i - 1], characters[i])) lastBreak = i;
    const fits = edges[i + 1] - edges[start] <= limit + 1e-6;
    if (fits || SPACES.includes(characters[i]) || isMark(codeOf(characters[i]))) continue;
    if (lastBreak <= start && !cutsWords) continue;
    const next = lastBreak > start ? lastBreak : i;
    let end = next;
    while (end > start && SPACES.includes(characters[end - 1])) end--;
    spans.push([start, end]);
    start = next;
    i = next;
  }
  return [...spans, [start, characters.length]];
}

/** All of a layout that does not depend on the words. It has the height of one line, and no lines yet. */
export function emptyLayout(bundle: FontSource, data: TextData): TextLayout {
  const style = styleOf(bundle, data);
  const { fontSize, sheet, baseline = 0 } = style;
  const metrics = metricsOf(bundle, style.font, style.bold);
  const lineHeight = fontSize * style.lineHeight;
  const ascent = sheet ? baseline : (metrics.ascent * fontSize) / metrics.unitsPerEm;
  const descent = sheet ? fontSize - baseline : (metrics.descent * fontSize) / metrics.unitsPerEm;
  return {
    source: data.text,
    style,
    fallbacks: fallbacksOf(bundle, style),
    lines: [],
    width: 0,
    height: lineHeight,
    pitch: lineHeight * Math.max(0, data.leading),
    baseline: (lineHeight + ascent - descent) / 2,
    ascent,
    descent,
    letterSpacing: data.tracking * lineHeight,
  };
}

/** Without `unicodeLayout`. `width` is where lines wrap, if the text has `lineBreak` and it is above 0. */
export function layOutText(bundle: FontSource, data: TextData, width: number, wrapsAtSpaces = false): TextLayout {
  const layout = emptyLayout(bundle, data);
  const { style, lines, letterSpacing } = layout;
  const { fontSize } = style;
  const fonts = fontsOf(bundle, style);
  const limit = data.lineBreak && width > 0 ? width + letterSpacing : Infinity;
  const glyphs = style.sheet ? glyphsOf(style) : undefined;
  for (const written of data.text.includes('\n') ? data.text.split(/\r?\n/) : [data.text]) {
    const paragraph = written.includes('\t') ? written.replaceAll('\t', '    ') : written;
    const edges = [0];
    let pen = 0;
    for (const character of paragraph) {
      const advance = glyphs ? (glyphs.get(character)?.advance ?? 0) : advanceOf(fonts, codeOf(character)) * fontSize;
      pen = pen + advance + (advance > 0 ? letterSpacing : 0);
      edges.push(pen);
    }
    const widthOf = (start: number, end: number): number =>
      Math.max(0, edges[end] - edges[start] - (end > start ? letterSpacing : 0));
    if (limit === Infinity) {
      lines.push({ text: paragraph, width: widthOf(0, edges.length - 1) });
      continue;
    }
    const characters = Array.from(paragraph);
    for (const [start, end] of wrap(characters, edges, limit, style.cutsWords, wrapsAtSpaces))
      lines.push({ text: characters.slice(start, end).join(''), width: widthOf(start, end) });
  }
  layout.width = lines.reduce((widest, line) => Math.max(widest, line.width), 0);
  layout.height += (lines.length - 1) * layout.pitch;
  return layout;
}
