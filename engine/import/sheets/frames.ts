import { isJsonArray, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { naturalOrder } from '../../base/natural-order';
import { fileNameOf, folderOf } from '../../base/paths';
import type { Entry } from '../entry';
import type { CopiedImage } from '../job';
import type { Names } from '../scene-builder';
import { resolveSource } from '../source';

const MAX_PIXELS: number = LIMITS.pictureSide;

export interface SheetFrame {
  entry: Entry;
  /** The frame's name in the source file. */
  key: string;
  region: JsonObject & { name: string; image: string; rect: Vec4; offset: Vec2; rotated: boolean };
  size: Vec2;
}

export const rectOf = (entry: Entry): Vec4 =>
  ['x', 'y', 'w', 'h'].map((name) => entry.count(name, undefined, MAX_PIXELS)) as Vec4;

/** The left, top, right and bottom borders that a nine-slice's middle leaves of a frame. */
export function bordersAround(middle: Entry, [width, height]: Vec2): Vec4 {
  const [x, y, w, h] = ['x', 'y', 'w', 'h'].map((name) => Math.round(middle.number(name, 0)));
  return [x, y, width - x - w, height - y - h].map((border) => clamp(border, 0, MAX_PIXELS)) as Vec4;
}

function bordersOf(frame: Entry, size: Vec2): Vec4 | undefined {
  if (frame.has('scale9Borders')) return bordersAround(frame.entry('scale9Borders'), size);
  const sides = ['left', 'top', 'right', 'bottom'];
  return frame.has('borders')
    ? (sides.map((side) => frame.entry('borders').number(side, 0, { min: 0, max: MAX_PIXELS })) as Vec4)
    : undefined;
}

/** Aseprite's Inner Padding is part of a frame's rectangle, and no part of the sprite. */
function withoutPadding(frame: Entry): Vec4 {
  const [x, y, width, height] = rectOf(frame.entry('frame'));
  const kept = frame.entry('spriteSourceSize');
  const padding = (width - kept.number('w', width)) / 2;
  const isPadded = Number.isInteger(padding) && padding > 0 && height - kept.number('h', height) === 2 * padding;
  return isPadded ? [x + padding, y + padding, width - 2 * padding, height - 2 * padding] : [x, y, width, height];
}

/** The path in the file is often that of the machine that exported it, so the picture is also sought beside the file. */
export async function sheetImage(holder: Entry): Promise<CopiedImage> {
  const { job, file } = holder;
  const beside = file.replace(/\.\w+$/, '.png');
  const named = holder.text('image', '') === '' ? beside : resolveSource(file, holder.text('image'));
  for (const path of [named, folderOf(file) + fileNameOf(named), beside])
    if (await job.find(path).catch(() => undefined)) return job.copyImage(path);
  return job.copyImage(folderOf(file) + fileNameOf(named));
}

/** Tags count frames, and a tool may have sorted the keys as text, so names that differ only by a number go by it. */
function inFrameOrder(keys: string[]): string[] {
  if (new Set(keys.map((key) => key.replace(/\d+/g, '0'))).size > 1) return keys;
  return keys.sort(naturalOrder);
}

/** The frames of a "hash" or an "array" sheet, in the file's order. */
export function framesIn(holder: Entry, image: CopiedImage, names: Names): SheetFrame[] {
  const listed = isJsonArray(holder.raw('frames'))
    ? holder.entries('frames').map((entry, i) => ({ entry, key: entry.text('filename', String(i)) }))
    : inFrameOrder(Object.keys(holder.entry('frames').values)).map((key) => ({
        entry: holder.entry('frames').entry(key),
        key,
      }));
  return listed.map(({ entry, key }) => {
    const [x, y, width, height] = withoutPadding(entry);
    const rotated = entry.flag('rotated');
    const rect: Vec4 = rotated ? [x, y, height, width] : [x, y, width, height];
    if (width <= 0 || height <= 0 || x + rect[2] > image.width || y + rect[3] > image.height)
      entry.fail(
        `The frame "${key}" is empty, or lies outside its picture of ${image.width} by ${image.height} pixels.`,
      );
    // A sheet that was scaled down can have halves here.
    const pixels = (holder: string, name: string, absent: number): number =>
      Math.round(entry.entry(holder).number(name, absent, { min: 0, max: MAX_PIXELS }));
    const offset: Vec2 = [pixels('spriteSourceSize', 'x', 0), pixels('spriteSourceSize', 'y', 0)];
    const size: Vec2 = [pixels('sourceSize', 'w', width), pixels('sourceSize', 'h', height)];
    const pivot = entry.entry(entry.has('pivot') ? 'pivot' : 'anchor');
    const region = {
      name: names.take(key.replace(/\.(png|jpe?g|gif|webp|bmp|tga|psd|svg|ase|aseprite)$/i, '') || 'frame'),
      image: image.path,
      rect,
      rotated,
      sourceSize: size[0] === width && size[1] === height ? undefined : size,
      offset,
      slice9: bordersOf(entry, size),
      pivot: [pivot.number('x', 0.5), 1 - pivot.number('y', 0.5)],
    };
    return { entry, key, region, size };
  });
}
