import { LIMITS } from '../../base/limits';
import { type Bitmap, blankBitmap, encodePng, paste } from '../bitmaps';
import type { ImportJob } from '../job';

/** A sheet wraps at this width, unless one picture is wider. */
const USUAL_WIDTH = 2048;

export interface Placed {
  /** In the project. */
  image: string;
  x: number;
  y: number;
}

/** Writes pictures into as few sheets as it takes, in rows and in their order. Returns where each is. */
export function writeSheets(job: ImportJob, stem: string, bitmaps: readonly Bitmap[]): Placed[] {
  const pages: { bitmap: Bitmap; x: number; y: number }[][] = [[]];
  let [x, y, bottom] = [0, 0, 0];
  for (const bitmap of bitmaps) {
    if (x > 0 && x + bitmap.width > USUAL_WIDTH) [x, y] = [0, bottom];
    if (y + bitmap.height > LIMITS.pictureSide) {
      pages.push([]);
      [x, y, bottom] = [0, 0, 0];
    }
    pages[pages.length - 1].push({ bitmap, x, y });
    [x, bottom] = [x + bitmap.width, Math.max(bottom, y + bitmap.height)];
  }
  return pages.flatMap((page, i) => {
    const reach = (of: (each: (typeof page)[number]) => number): number =>
      page.reduce((most, each) => Math.max(most, of(each)), 1);
    const sheet = blankBitmap(
      reach((each) => each.x + each.bitmap.width),
      reach((each) => each.y + each.bitmap.height),
    );
    for (const each of page) paste(each.bitmap, sheet, each.x, each.y);
    const image = job.write(job.freePath(stem, '.png'), encodePng(sheet));
    job.origins.set(image, { origin: `sheet ${i}` });
    return page.map((each) => ({ image, x: each.x, y: each.y }));
  });
}
