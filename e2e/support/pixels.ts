import type { Locator, Page } from '@playwright/test';
import { PNG } from 'pngjs';

/** From 0 to 255. */
export type Rgb = [number, number, number];

export const isNear = (a: Rgb, b: Rgb, tolerance = 8): boolean => a.every((n, i) => Math.abs(n - b[i]) <= tolerance);

/** A screenshot, in device pixels from its top left. */
export class Pixels {
  readonly width: number;
  readonly height: number;
  private readonly data: Buffer;

  constructor(png: Buffer) {
    ({ width: this.width, height: this.height, data: this.data } = PNG.sync.read(png));
  }

  at(x: number, y: number): Rgb {
    const i = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [this.data[i], this.data[i + 1], this.data[i + 2]];
  }

  /** How many pixels have about this colour, and their middle (NaN when there are none). */
  find(color: Rgb, tolerance = 8): { count: number; x: number; y: number } {
    let [count, sumX, sumY] = [0, 0, 0];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (isNear(this.at(x, y), color, tolerance)) [count, sumX, sumY] = [count + 1, sumX + x + 0.5, sumY + y + 0.5];
      }
    }
    return { count, x: sumX / count, y: sumY / count };
  }
}

export async function pixelsOf(target: Page | Locator): Promise<Pixels> {
  return new Pixels(await target.screenshot());
}

export function solidPng(width: number, height: number, color: Rgb): Buffer {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(png);
}
