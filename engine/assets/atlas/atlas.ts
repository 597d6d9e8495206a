import { type JsonObject, own } from '../../base/json';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { liveData } from '../../document/schema/field-values';
import type { Bundle } from '../../world/bundle';
import { type Clip, clipOf, stillOf } from './clip';
import { type AtlasData, atlasFields, type Region, type Sheet } from './format';
import { baseNameOf } from './names';
import { grownTo, type NumberedGrid, numberOfCell } from './numbering';

/** Its name is known from the atlas alone; its shape also needs the size of its picture. */
export interface Frame {
  name: string;
  image: string;
  /** The field of the atlas that made it. */
  field: string;
  cell?: { sheet: Sheet; index: number };
  region?: Region;
}

/** All in pixels. */
export interface FrameShape {
  /** Left, top, width and height in its picture. */
  rect: Vec4;
  rotated: boolean;
  /** The left, top, width and height of the upright pixels, within `size`. */
  trim: Vec4;
  size: Vec2;
  pivot: Vec2;
}

export interface Atlas {
  data: AtlasData;
  frames: Frame[];
  /** By name: the animations, then each frame as a still. An animation hides a frame of its name. */
  clips: Map<string, Clip>;
}

export function framesOf({ images, sheets, regions }: AtlasData): Frame[] {
  const cellsOf = (sheet: Sheet, i: number): Frame[] => {
    const { columns, rows, earlierGrids } = sheet;
    const inside = earlierGrids.filter((grid) => grid[0] <= columns && grid[1] <= rows);
    const grids = [...inside, [columns, rows] as Vec2].reduce<readonly NumberedGrid[]>(
      (all, grid) => grownTo(all, grid),
      [],
    );
    return Array.from({ length: columns * rows }, (_, index) => ({
      name: `${sheet.name || baseNameOf(sheet.image)}_${numberOfCell(grids, index % columns, Math.floor(index / columns))}`,
      image: sheet.image,
      field: `sheets[${i}].name`,
      cell: { sheet, index },
    }));
  };
  return [
    ...images.map((image, i) => ({ name: baseNameOf(image), image, field: `images[${i}]` })),
    ...sheets.flatMap(cellsOf),
    ...regions.map((region, i) => ({ name: region.name, image: region.image, field: `regions[${i}].name`, region })),
  ].filter(({ image }) => image !== '');
}

/** `actual` is the picture's size, which counts only if the sheet has recorded none. */
export function cellSizeOf({ columns, rows, margin, spacing, cellSize, pictureSize }: Sheet, actual: Vec2): Vec2 {
  const side = (axis: number, count: number): number =>
    cellSize[axis] ||
    Math.max(1, Math.floor(((pictureSize[axis] || actual[axis]) - 2 * margin - (count - 1) * spacing) / count));
  return [side(0, columns), side(1, rows)];
}

function rectOf({ cell, region }: Frame, [width, height]: Vec2): Vec4 {
  if (!cell) {
    const [x, y, w, h] = region?.rect ?? [0, 0, 0, 0];
    return [x, y, w || Math.max(1, width - x), h || Math.max(1, height - y)];
  }
  const { columns, margin, spacing } = cell.sheet;
  const [w, h] = cellSizeOf(cell.sheet, [width, height]);
  return [
    margin + (cell.index % columns) * (w + spacing),
    margin + Math.floor(cell.index / columns) * (h + spacing),
    w,
    h,
  ];
}

export function shapeOf(frame: Frame, imageSize: Vec2): FrameShape {
  const rect = rectOf(frame, imageSize);
  const { rotated = false, sourceSize = [0, 0], offset = [0, 0], pivot = [0.5, 0.5] } = frame.region ?? {};
  const [w, h] = rotated ? [rect[3], rect[2]] : [rect[2], rect[3]];
  const size: Vec2 = [Math.max(sourceSize[0], offset[0] + w), Math.max(sourceSize[1], offset[1] + h)];
  return { rect, rotated, trim: [offset[0], offset[1], w, h], size, pivot: [pivot[0], pivot[1]] };
}

const parsed = new WeakMap<JsonObject, Atlas>();

/** `values` must be sound. An animation's unknown frames are left out. */
export function readAtlas(values: JsonObject): Atlas {
  const known = parsed.get(values);
  if (known) return known;
  const data = liveData(atlasFields, values);
  const frames = framesOf(data);
  const indices = new Map(frames.map(({ name }, i) => [name, i]));
  const clips = new Map<string, Clip>();
  for (const animation of data.animations) {
    const clip = clipOf(animation, indices);
    if (clip) clips.set(animation.name, clip);
  }
  for (const [name, index] of indices) if (!clips.has(name)) clips.set(name, stillOf(name, index));
  parsed.set(values, { data, frames, clips });
  return readAtlas(values);
}

export function atlasIn({ data }: Bundle, path: string): Atlas | undefined {
  const values = path === '' ? undefined : own(data, path);
  return values && readAtlas(values);
}

/** An empty name means the first. */
export function findClip({ clips }: Atlas, name: string): Clip | undefined {
  return name === '' ? clips.values().next().value : clips.get(name);
}

export function noSuchClip(path: string, { clips }: Atlas, name: string): string {
  const some = [...clips.keys()].slice(0, 6).join(', ');
  const advice =
    didYouMean(name, clips.keys()) ||
    (some ? ` It has ${some}${clips.size > 6 ? ' and more' : ''}.` : ' Add images to it.');
  return `${path} has no animation or frame "${name}".${advice}`;
}

export function checkAnimation(
  { atlas: path, animation }: { atlas: string; animation: string },
  read: (path: string) => JsonObject | undefined,
): Finding[] {
  const values = path === '' || animation === '' ? undefined : read(path);
  if (!values || readAtlas(values).clips.has(animation)) return [];
  return [{ severity: 'error', field: 'animation', message: noSuchClip(path, readAtlas(values), animation) }];
}
