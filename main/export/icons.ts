import { imageSize } from '@diorama/engine/base/image-size';
import { PNG } from 'pngjs';
import { Refusal } from '../refusal';

const LARGEST_SIDE = 4096;

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

export interface IconShape {
  /** The share of the side that the picture takes, for systems that cut their own shape out of an icon. */
  fill?: number;
  /** With it the icon has no alpha channel, as Apple's store demands. */
  background?: Rgb;
}

/** Makes a square PNG with sides of so many pixels. */
export type Icon = (side: number, shape?: IconShape) => Buffer;

/** For each of `count` pixels, the source's pixels that it covers and by what share. `scale` is pixels to a source pixel. */
function coverage(count: number, sourceCount: number, scale: number): [index: number, share: number][][] {
  if (scale === 0) return Array.from({ length: count }, () => []);
  const margin = Math.round((count - sourceCount * scale) / 2);
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [(i - margin) / scale, (i + 1 - margin) / scale];
    const covered: [number, number][] = [];
    for (let at = Math.max(0, Math.floor(from)); at < Math.min(to, sourceCount); at++)
      covered.push([at, (Math.min(to, at + 1) - Math.max(from, at)) * scale]);
    return covered;
  });
}

/** Each pixel is the mean of the area that it covers, which is smooth when shrinking and keeps pixel art hard when growing. */
function resized({ width, height, data }: PNG, side: number, { fill = 1, background }: IconShape): Buffer {
  const scale = (side * fill) / Math.max(width, height);
  const [columns, rows] = [coverage(side, width, scale), coverage(side, height, scale)];
  const icon = new PNG({ width: side, height: side });
  const sum = new Float64Array(3);
  for (let at = 0; at < side * side; at++) {
    let alpha = 0;
    sum.fill(0);
    for (const [y, tall] of rows[Math.floor(at / side)])
      for (const [x, wide] of columns[at % side]) {
        const from = 4 * (y * width + x);
        const weight = (tall * wide * data[from + 3]) / 255;
        alpha += weight;
        for (let i = 0; i < 3; i++) sum[i] += weight * data[from + i];
      }
    for (let i = 0; i < 3; i++)
      icon.data[4 * at + i] = Math.round(background ? sum[i] + (1 - alpha) * background[i] : sum[i] / (alpha || 1));
    icon.data[4 * at + 3] = background ? 255 : Math.round(255 * alpha);
  }
  return PNG.sync.write(icon, { colorType: background ? 2 : 6, filterType: 4, deflateLevel: 6, deflateStrategy: 0 });
}

/** `path` is what a refusal calls the picture. */
export function iconFrom(bytes: Uint8Array, path: string): Icon {
  if (Math.max(...(imageSize(bytes) ?? [0])) > LARGEST_SIDE)
    throw new Refusal(`The icon, ${path}, is over ${LARGEST_SIDE} pixels wide or high. Save it at 1024 by 1024.`);
  try {
    const picture = PNG.sync.read(Buffer.from(bytes));
    return (side, shape = {}) => resized(picture, side, shape);
  } catch {
    throw new Refusal(`The icon, ${path}, is damaged or is not a PNG picture. Save it again as PNG.`);
  }
}
