// The blend modes of the W3C's Compositing and Blending, and three more, in bytes and rounded as Aseprite rounds them.

type Rgb = number[];
/** Of the colour below and the colour above. */
type Mode = (below: Rgb, above: Rgb) => Rgb;

/** The product of two shares of 255. */
export function times(a: number, b: number): number {
  const product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

/** `a` as a share of `b`, and no more than all. */
const over = (a: number, b: number): number => (a === 0 ? 0 : a >= b ? 255 : Math.floor((a * 255 + (b >> 1)) / b));
const screen = (a: number, b: number): number => a + b - times(a, b);
const hardLight = (below: number, above: number): number =>
  above < 128 ? times(below, 2 * above) : screen(below, 2 * above - 255);

function softLight(belowByte: number, aboveByte: number): number {
  const [below, above] = [belowByte / 255, aboveByte / 255];
  const lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : Math.sqrt(below);
  return Math.round(255 * (below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : lifted - below)));
}

const luminosity = ([r, g, b]: Rgb): number => 0.3 * r + 0.59 * g + 0.11 * b;
const saturation = (color: Rgb): number => Math.max(...color) - Math.min(...color);

function withLuminosity(color: Rgb, wanted: number): Rgb {
  let moved = color.map((part) => part + (wanted - luminosity(color)));
  const [middle, least, most] = [luminosity(moved), Math.min(...moved), Math.max(...moved)];
  if (least < 0) moved = moved.map((part) => middle + ((part - middle) * middle) / (middle - least));
  return most > 1 ? moved.map((part) => middle + ((part - middle) * (1 - middle)) / (most - middle)) : moved;
}

const withSaturation = (color: Rgb, wanted: number): Rgb =>
  color.map((part) => (saturation(color) > 0 ? ((part - Math.min(...color)) * wanted) / saturation(color) : 0));

const byChannel =
  (mix: (below: number, above: number) => number): Mode =>
  (below, above) =>
    below.map((part, i) => mix(part, above[i]));

/** `mix` works from 0 to 1. */
const asWhole =
  (mix: Mode): Mode =>
  (below, above) =>
    mix(...([below, above].map((color) => color.map((part) => part / 255)) as [Rgb, Rgb])).map((part) =>
      Math.trunc(255 * part),
    );

/** By the number in the file. The first, normal, needs none. */
export const BLEND_MODES: readonly (Mode | undefined)[] = [
  undefined,
  ...[
    times,
    screen,
    (below: number, above: number): number => hardLight(above, below),
    Math.min,
    Math.max,
    (below: number, above: number): number => over(below, 255 - above),
    (below: number, above: number): number => 255 - over(255 - below, above),
    hardLight,
    softLight,
    (below: number, above: number): number => Math.abs(below - above),
    (below: number, above: number): number => below + above - 2 * times(below, above),
  ].map(byChannel),
  asWhole((below, above) => withLuminosity(withSaturation(above, saturation(below)), luminosity(below))),
  asWhole((below, above) => withLuminosity(withSaturation(below, saturation(above)), luminosity(below))),
  asWhole((below, above) => withLuminosity(above, luminosity(below))),
  asWhole((below, above) => withLuminosity(below, luminosity(above))),
  byChannel((below, above) => Math.min(255, below + above)),
  byChannel((below, above) => Math.max(0, below - above)),
  byChannel(over),
];

/** Blends the pixel of `above` at `from` onto that of `below` at `at`. Alpha is straight. */
export function blendPixel(
  below: Uint8Array,
  at: number,
  above: Uint8Array,
  from: number,
  opacity: number,
  mode?: Mode,
): void {
  const [under, alpha] = [below[at + 3], times(above[from + 3], opacity)];
  if (alpha === 0) return;
  const total = screen(under, alpha);
  const mixed = under > 0 && mode?.([...below.subarray(at, at + 3)], [...above.subarray(from, from + 3)]);
  for (let i = 0; i < 3; i++) {
    const old = below[at + i];
    let color = old + Math.trunc(((above[from + i] - old) * alpha) / total);
    if (mixed) {
      // The mode counts only as far as there is something below to mix with.
      const full = old + Math.trunc(((mixed[i] - old) * alpha) / total);
      color += times(full - color, under);
      color += times(full - color, times(under, alpha));
    }
    below[at + i] = color;
  }
  below[at + 3] = total;
}
