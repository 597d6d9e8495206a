import { encode } from 'fast-png';
import { decodePicture } from '../../features/image/decode';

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
  const pixels = new Uint8Array(width * height * 4).map((_, i) => {
    const [first, channel] = [(i >> 2) * channels, i & 3];
    if (channel < 3) return samples[first + (channels > 2 ? channel : 0)];
    return channels % 2 === 0 ? samples[first + channels - 1] : 255;
  });
  return { width, height, pixels };
}

export const encodePng = ({ width, height, pixels }: Bitmap): Uint8Array => encode({ width, height, data: pixels });
