// TexturePacker's polygon mode lets the rectangles of frames overlap, so each is cut out by its outline into a new sheet.

import { isJsonArray } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { type Bitmap, blankBitmap, decodePng } from '../bitmaps';
import type { ImportJob } from '../job';
import { IMPORT_LIMITS } from '../source';
import type { SheetFrame } from './frames';
import { writeSheets } from './own-sheet';

/** Pixels that may be tested against a triangle, for one sheet. */
const MOST_WORK = 500_000_000;

/** In the pixels of the sheet. */
function trianglesOf({ entry, key }: SheetFrame): Vec2[][] {
  const rowsOf = (name: string, length: number): number[][] =>
    entry
      .list(name)
      .map((row) =>
        isJsonArray(row) && row.length === length && row.every(Number.isFinite)
          ? (row as number[])
          : entry.fail(`The ${name} of "${key}" must each be ${length} numbers.`),
      );
  const corners = rowsOf('verticesUV', 2) as Vec2[];
  return rowsOf('triangles', 3).map((row) =>
    row.map((i) => corners[i] ?? entry.fail(`A triangle of "${key}" has a corner that is not listed.`)),
  );
}

function holds([a, b, c]: Vec2[], x: number, y: number): boolean {
  const sideOf = (from: Vec2, to: Vec2): number =>
    (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  const [first, second, third] = [sideOf(a, b), sideOf(b, c), sideOf(c, a)];
  return Math.min(first, second, third) >= 0 || Math.max(first, second, third) <= 0;
}

/** Changes the regions of the frames that have outlines. */
export async function cutPolygons(job: ImportJob, stem: string, all: readonly SheetFrame[]): Promise<void> {
  const frames = all.filter(({ entry }) => entry.has('triangles') && entry.has('verticesUV'));
  if (frames.length === 0) return;
  const sheets = new Map(
    [...new Set(frames.map(({ region }) => region.image))].map((path) => [
      path,
      decodePng(job.files.get(path) ?? new Uint8Array()),
    ]),
  );
  const area = frames.reduce((sum, { region: { rect } }) => sum + rect[2] * rect[3], 0);
  if ([...sheets.values()].includes(undefined) || 4 * area > IMPORT_LIMITS.fileBytes) {
    frames[0].entry.unsupported(
      'Polygon outlines, which need a PNG or JPEG sheet of up to 4096 pixels. Frames are cut as rectangles.',
    );
    return;
  }
  let work = 0;
  const cutOut = (frame: SheetFrame): Bitmap => {
    const [left, top, width, height] = frame.region.rect;
    const [sheet, cut] = [sheets.get(frame.region.image) as Bitmap, blankBitmap(width, height)];
    for (const triangle of trianglesOf(frame)) {
      const [xs, ys] = [0, 1].map((axis) => triangle.map((corner) => corner[axis]));
      const [x0, x1] = [Math.max(left, Math.floor(Math.min(...xs))), Math.min(left + width, Math.max(...xs))];
      const [y0, y1] = [Math.max(top, Math.floor(Math.min(...ys))), Math.min(top + height, Math.max(...ys))];
      work += Math.max(1, x1 - x0) * Math.max(1, y1 - y0);
      if (work > MOST_WORK)
        job.fail(frame.entry.file, 'Its outlines have too many triangles. Raise the tracer tolerance.');
      for (let y = y0; y < y1; y++)
        for (let x = x0; x < x1; x++) {
          const from = 4 * (y * sheet.width + x);
          if (holds(triangle, x + 0.5, y + 0.5))
            cut.pixels.set(sheet.pixels.subarray(from, from + 4), 4 * ((y - top) * width + x - left));
        }
    }
    return cut;
  };
  for (const [i, { image, x, y }] of writeSheets(job, `${stem}-cut`, frames.map(cutOut)).entries()) {
    const { region } = frames[i];
    Object.assign(region, { image, rect: [x, y, region.rect[2], region.rect[3]] });
  }
}
