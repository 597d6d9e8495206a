import type { Vec2 } from '../../base/math/quaternion';

/** The side of a sprite with neither a picture nor a size. */
export const plainSizeIn = ({ pixelArt }: { pixelArt: boolean }): number => (pixelArt ? 16 : 64);

/** One side as it is drawn, from the sprite's `size` and the size of its picture. */
export function sideOf(size: Vec2, width: number, height: number, axis: 0 | 1): number {
  if (size[axis] > 0) return size[axis];
  const [natural, across] = axis === 0 ? [width, height] : [height, width];
  return size[1 - axis] > 0 ? (size[1 - axis] * natural) / across : natural;
}

export interface Axis {
  /** The side of the picture, in pixels. */
  natural: number;
  /** The side as it is drawn. */
  drawn: number;
  /** The pixels at its start and at its end that do not stretch. */
  borders: Vec2;
  /** Where the picture's stored pixels start, and how many there are. */
  trim: Vec2;
}

/** Where to cut one axis of a nine-slice: each cut's fraction of the drawn side, and of the stored pixels. */
export function cutsOf({ natural, drawn, borders, trim: [from, length] }: Axis): Vec2[] {
  // At least one pixel is left to stretch.
  const start = Math.min(borders[0], natural - 1);
  const end = Math.min(borders[1], natural - 1 - start);
  // Borders that do not fit shrink together.
  const scale = Math.min(1, drawn / (start + end));
  const stretch = (drawn - (start + end) * scale) / (natural - start - end);
  const placeOf = (pixel: number): number => {
    if (pixel <= start) return pixel * scale;
    return pixel >= natural - end ? drawn - (natural - pixel) * scale : start * scale + (pixel - start) * stretch;
  };
  const inner = [start, natural - end].filter((pixel) => pixel > from && pixel < from + length);
  return [from, ...inner, from + length].map((pixel) => [placeOf(pixel) / drawn, (pixel - from) / length]);
}
