import { own } from '../../base/json';
import type { Bundle } from '../../world/bundle';
import DEFAULT_METRICS from './default-metrics.json';

/** What a build reads from a font file, so that no simulation ever asks a browser how wide text is. */
export type FontMetrics = {
  unitsPerEm: number;
  /** Above and below the baseline, both positive. */
  ascent: number;
  descent: number;
  /** Threes: a first code point, how many follow on from it, and the advance of each of them. */
  runs: number[];
};

/** What of a game decides how its text is measured. */
export type FontSource = Pick<Bundle, 'data'> & { settings?: Pick<Bundle['settings'], 'pixelArt'> };

/** Those of the default font, unless the game has `path`'s. */
export function metricsOf({ data, settings }: FontSource, path: string, bold: boolean): FontMetrics {
  const builtIn = path === '' && settings?.pixelArt ? 'pixel' : bold ? 'bold' : 'regular';
  return (own(data, path) as FontMetrics | undefined) ?? DEFAULT_METRICS[builtIn];
}

type Ranges = readonly (readonly [first: number, last: number])[];

const within = (ranges: Ranges, code: number): boolean => ranges.some(([first, last]) => code >= first && code <= last);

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

/** It belongs to the character before it. */
export const isMark = (code: number): boolean => code >= 0x300 && within(MARKS, code);

/** A line may break before and after it, with no space. */
export const isWide = (code: number): boolean =>
  code >= 0x1100 && !isMark(code) && (within(WIDE, code) || within(PICTOGRAPHS, code));

/** In font sizes. A character that the font lacks is drawn in one of the player's fonts, so its width is an estimate. */
export function advanceOf({ runs, unitsPerEm }: FontMetrics, code: number): number {
  for (let low = 0, high = runs.length / 3 - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    if (code < runs[middle * 3]) high = middle - 1;
    else if (code >= runs[middle * 3] + runs[middle * 3 + 1]) low = middle + 1;
    else return runs[middle * 3 + 2] / unitsPerEm;
  }
  if (code < 0x20 || isMark(code)) return 0;
  return within(PICTOGRAPHS, code) ? 1.25 : within(WIDE, code) ? 1 : 0.62;
}
