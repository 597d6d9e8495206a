import { own } from '../../base/json';
import type { Bundle } from '../../world/bundle';
import DEFAULT_METRICS from './default-metrics.json';
import type { TextStyle } from './style';

/** What a build reads from a font file, so that no simulation ever asks a browser how wide text is. */
export type FontMetrics = {
  unitsPerEm: number;
  /** Above and below the baseline, both positive. */
  ascent: number;
  descent: number;
  /** Threes: a first code point, how many follow on from it, and the advance of each of them. */
  runs: number[];
  /** The font's kerning lookups. Each adds the value of its first table that has the pair. */
  kerning?: KerningTable[][];
  /** By Arabic letter, and by ligature of lam and alef: its advance alone, at the end, at the start and in the middle. */
  forms?: Record<string, number[]>;
};

export type KerningTable = {
  /** Characters that are kerned alike when they come second. */
  classes: string[];
  /** Characters that are kerned alike when they come first, then twos: the index of a class, and what is added before it. */
  rows: [firsts: string, values: number[]][];
  /** It has every pair that starts with a character of its rows, most of them with a value of 0. */
  isFull: boolean;
};

/** What of a game decides how its text is measured. */
export type FontSource = Pick<Bundle, 'data'> & { settings?: Pick<Bundle['settings'], 'pixelArt'> };

const NO_FONTS: readonly string[] = [];

/** The metrics of the font at `path`, or of the default font if the game does not have that one. */
export function metricsOf({ data, settings }: FontSource, path: string, bold: boolean): FontMetrics {
  const builtIn = path === '' && settings?.pixelArt ? 'pixel' : bold ? 'bold' : 'regular';
  return (own(data, path) as FontMetrics | undefined) ?? DEFAULT_METRICS[builtIn];
}

/** The paths of the fonts that are tried, in order, for a character that a style's own font lacks. */
export function fallbacksOf({ settings }: FontSource, { fallbacks = [] }: TextStyle): readonly string[] {
  const shared = (settings as { fallbackFonts?: string[] } | undefined)?.fallbackFonts ?? NO_FONTS;
  return fallbacks.length === 0 ? shared : [...fallbacks, ...shared];
}

/** A style's font, then its fallbacks. */
export function fontsOf(source: FontSource, style: TextStyle, bold = style.bold): FontMetrics[] {
  const fonts = [metricsOf(source, style.font, bold)];
  for (const path of fallbacksOf(source, style)) {
    const metrics = own(source.data, path);
    if (metrics) fonts.push(metrics as FontMetrics);
  }
  return fonts;
}

export type Ranges = readonly (readonly [first: number, last: number])[];

export const within = (ranges: Ranges, code: number): boolean =>
  ranges.some(([first, last]) => code >= first && code <= last);

// These are spelled out because what `\p{...}` matches depends on the JavaScript engine's version of Unicode.
const WIDE: Ranges = [
  [0x1100, 0x115f],
  [0x2e80, 0xa4cf],
  [0xac00, 0xd7a3],
  [0xf900, 0xfaff],
  [0xfe30, 0xfe4f],
  [0xff00, 0xff60],
  [0x20000, 0x3ffff],
];
const PICTOGRAPHS: Ranges = [
  [0x2600, 0x27bf],
  [0x1f000, 0x1faff],
];
const MARKS: Ranges = [
  [0x300, 0x36f],
  [0x591, 0x5bd],
  [0x64b, 0x65f],
  [0x93c, 0x93c],
  [0x941, 0x948],
  [0x94d, 0x94d],
  [0xe31, 0xe31],
  [0xe34, 0xe3a],
  [0xe47, 0xe4e],
  [0x200b, 0x200f],
  [0x20d0, 0x20ff],
  [0x3099, 0x309a],
  [0xfe00, 0xfe0f],
  [0x1f3fb, 0x1f3ff],
];

/** Whether a code point is a combining mark, which belongs to the character before it. */
export const isMark = (code: number): boolean => code >= 0x300 && within(MARKS, code);

/** A line may break before and after it, with no space. */
export const isWide = (code: number): boolean =>
  code >= 0x1100 && !isMark(code) && (within(WIDE, code) || within(PICTOGRAPHS, code));

/** In font sizes. Undefined for a character that the font lacks. */
export function advanceIn({ runs, unitsPerEm }: FontMetrics, code: number): number | undefined {
  for (let low = 0, high = runs.length / 3 - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    if (code < runs[middle * 3]) high = middle - 1;
    else if (code >= runs[middle * 3] + runs[middle * 3 + 1]) low = middle + 1;
    else return runs[middle * 3 + 2] / unitsPerEm;
  }
  return undefined;
}

/** In font sizes. A character that all these fonts lack is drawn in one of the player's, so its width is an estimate. */
export function advanceOf(fonts: readonly FontMetrics[], code: number): number {
  for (const font of fonts) {
    const advance = advanceIn(font, code);
    if (advance !== undefined) return advance;
  }
  if (code < 0x20 || isMark(code)) return 0;
  return within(PICTOGRAPHS, code) ? 1.25 : within(WIDE, code) ? 1 : 0.62;
}

/** Controls, soft hyphens, joiners, marks of direction and variation selectors. */
const INVISIBLE: Ranges = [
  [0, 0x1f],
  [0x7f, 0x9f],
  [0xad, 0xad],
  [0x61c, 0x61c],
  [0x200b, 0x200f],
  [0x2028, 0x202e],
  [0x2060, 0x206f],
  [0xfe00, 0xfe0f],
  [0xfeff, 0xfeff],
  [0xe0000, 0xe0fff],
];

/** Whether a code point has no width and needs no glyph. */
export const isInvisible = (code: number): boolean => (code < 0x20 || code > 0x7e) && within(INVISIBLE, code);
