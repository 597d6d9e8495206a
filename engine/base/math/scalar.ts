export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

export const lerp = (from: number, to: number, fraction: number): number => from + (to - from) * fraction;

/** Strips the float noise from a computed number before it is written to a file. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(10));
}

/** In seconds. Keeps a sum of steps from falling just short of the time that it stands for. */
export const TIME_TOLERANCE = 1e-9;

/** The nearest whole number of pixels, each this long. The allowance keeps float noise from flipping a half back and forth. */
export const snapToPixel = (value: number, pixel: number): number => Math.round(value / pixel + 1e-6) * pixel;
