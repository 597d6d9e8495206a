import { encode } from 'fast-png';
import { decodePicture } from '../assets/image/decode';
import { copyAsRgba } from '../scripting/api/pixels';

/** Red, green, blue and straight alpha, from the top row down. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** Undefined for a picture that is damaged or too large. */
export function decodePng(bytes: Uint8Array): Bitmap | undefined {
  let picture: ReturnType<typeof decodePicture>;
  try {
    picture = decodePicture(bytes, false, false);
  } catch {
    return undefined;
  }
  if (!picture) return undefined;
  const { width, height, channels, pixels: samples } = picture;
  const pixels = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) copyAsRgba(samples, channels, i, pixels, i);
  return { width, height, pixels };
}

export const encodePng = ({ width, height, pixels }: Bitmap): Uint8Array => encode({ width, height, data: pixels });

export const blankBitmap = (width: number, height: number): Bitmap => ({
  width,
  height,
  pixels: new Uint8Array(4 * width * height),
});

/** Copies all of `from` to a place that it fits in. */
export function paste(from: Bitmap, onto: Bitmap, x: number, y: number): void {
  const row = 4 * from.width;
  for (let at = 0; at < from.height; at++)
    onto.pixels.set(from.pixels.subarray(at * row, (at + 1) * row), 4 * ((y + at) * onto.width + x));
}
