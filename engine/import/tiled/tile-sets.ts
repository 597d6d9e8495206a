import { fromBase64 } from '../../base/base64';
import { imageSize } from '../../base/image-size';
import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import { stemOf } from '../../base/paths';
import { MAX_TILE } from '../../features/tilemap/cell';
import { joinsOf } from '../../features/tilemap/terrain';
import { TILE_SET_SUFFIX } from '../../features/tilemap/tile-set';
import type { Entry } from '../entry';
import type { CopiedImage, ImportJob } from '../job';
import { bringPicture } from '../picture-file';
import { isMarkedOneWay, writeData } from '../scene-builder';
import { resolveSource } from '../source';
import { outlinesInTile } from './outlines';
import { classOf, propertiesOf } from './properties';
import { Templates } from './templates';
import { readTiled } from './xml';

export const MAX_PIXELS: number = LIMITS.pictureSide;

export interface TiledTile {
  image: string;
  rect: Vec4;
  shapes: Vec2[][];
  /** Ids in the same set, with milliseconds. */
  frames: { id: number; duration: number }[];
  className: string;
  properties: JsonObject;
}

export interface TiledSet {
  entry: Entry;
  name: string;
  /** Of the tile set that was written. */
  path: string;
  /** With y down. */
  offset: Vec2;
  /** By Tiled's id, which counts from 0. */
  tile(id: number): TiledTile | undefined;
}

/** The picture that a tile set, a tile or an image layer names or holds. */
export async function imageOf(entry: Entry): Promise<CopiedImage | undefined> {
  const { job } = entry;
  if (entry.text('image', '') !== '') return bringPicture(job, resolveSource(entry.file, entry.text('image')));
  if (!entry.has('imagedata')) return undefined;
  const bytes = bytesIn(entry, 'imagedata');
  const [width, height] = imageSize(bytes) ?? entry.fail('A picture inside it is damaged.');
  return { path: job.write(job.freePath('embedded', '.png'), bytes), width, height };
}

export function bytesIn(entry: Entry, name: string): Uint8Array {
  const text = entry.text(name).replace(/\s+/g, '');
  try {
    return fromBase64(text);
  } catch {
    return entry.fail('Its base64 data is damaged.');
  }
}

/** Tiled matches colours along edges and corners, where we match whole cells, so a tile goes to its topmost colour. */
function terrainsOf(set: Entry): Map<number, JsonObject> {
  const terrains = new Map<number, JsonObject>();
  for (const wangSet of set.entries('wangsets')) {
    const names = wangSet
      .entries('colors')
      .map((color, i) => color.text('name', '') || `${wangSet.text('name', 'terrain')} ${i + 1}`);
    wangSet.warn(
      `The terrain set "${wangSet.text('name', '')}" is painted by whole cells here. Check its joins in the tile set.`,
    );
    for (const tile of wangSet.entries('wangtiles')) {
      const ids = String(tile.raw('wangid')).split(',').map(Number);
      const top = Math.max(...ids.slice(0, 8));
      const has = (i: number): boolean => ids[i & 7] === top;
      const isJoined = (i: number): boolean =>
        has(i) || (wangSet.text('type', '') === 'corner' && i % 2 === 0 && (has(i + 7) || has(i + 1)));
      const mask = ids.slice(0, 8).reduce((bits, _, i) => (isJoined(i) ? bits | (1 << i) : bits), 0);
      if (names[top - 1])
        terrains.set(tile.count('tileid', undefined, MAX_TILE - 1), { terrain: names[top - 1], joins: joinsOf(mask) });
    }
  }
  if (set.has('terrains'))
    set.unsupported('Terrains from before Tiled 1.5. Save the tile set with a later Tiled to keep them.');
  return terrains;
}

async function convert(set: Entry, templates: Templates): Promise<TiledSet> {
  const { job } = set;
  const name = set.text('name', '') || stemOf(set.file);
  const sheet = await imageOf(set);
  const [width, height] = ['tilewidth', 'tileheight'].map((side) =>
    Math.max(1, set.count(side, sheet ? undefined : 1, MAX_PIXELS)),
  );
  const [margin, spacing] = [set.count('margin', 0, MAX_PIXELS), set.count('spacing', 0, MAX_PIXELS)];
  const columns = sheet ? Math.max(0, Math.floor((sheet.width - margin + spacing) / (width + spacing))) : 0;
  const rows = sheet ? Math.floor((sheet.height - margin + spacing) / (height + spacing)) : 0;
  const inSheet = (id: number): Pick<TiledTile, 'image' | 'rect'> | undefined =>
    sheet && id < columns * rows
      ? {
          image: sheet.path,
          rect: [
            margin + (id % columns) * (width + spacing),
            margin + Math.floor(id / columns) * (height + spacing),
            width,
            height,
          ],
        }
      : undefined;

  const tiles = new Map<number, TiledTile>();
  const records = terrainsOf(set);
  for (const entry of set.entries('tiles')) {
    const id = entry.count('id', undefined, MAX_TILE - 1);
    const own = await imageOf(entry);
    const part = (key: string, fallback: number): number => entry.count(key, fallback, MAX_PIXELS);
    const picture = own
      ? {
          image: own.path,
          rect: [part('x', 0), part('y', 0), part('width', own.width), part('height', own.height)] as Vec4,
        }
      : inSheet(id);
    if (!picture) continue;
    const frames = entry.entries('animation').map((frame) => ({
      id: frame.count('tileid', undefined, MAX_TILE - 1),
      duration: Math.max(1, frame.count('duration')),
    }));
    const shapes: Vec2[][] = [];
    for (const shape of entry.entry('objectgroup').entries('objects'))
      shapes.push(...outlinesInTile((await templates.fill(shape)).object, picture.rect[3]));
    const tile = {
      ...picture,
      shapes,
      frames,
      className: classOf(entry),
      properties: propertiesOf(entry, undefined, classOf(entry)),
    };
    tiles.set(id, tile);
    const isWhole = own && String(picture.rect) === String([0, 0, own.width, own.height]);
    records.set(id, {
      ...(own && { image: own.path, rect: isWhole ? undefined : picture.rect }),
      shapes: tile.shapes.map((points) => points.flat()),
      oneWay: (shapes.length > 0 && isMarkedOneWay(tile.className, tile.properties)) || undefined,
      group: tile.className,
      ...records.get(id),
      frames: frames.map((frame) => frame.id + 1),
      durations: frames.map(({ duration }) => duration),
      properties: tile.properties,
    });
  }
  const offset: Vec2 = [set.entry('tileoffset').number('x', 0), set.entry('tileoffset').number('y', 0)];
  const fit =
    set.text('tilerendersize', '') !== 'grid'
      ? 'none'
      : set.text('fillmode', '') === 'preserve-aspect-fit'
        ? 'contain'
        : 'stretch';
  const path = writeData(job, job.freePath(name, TILE_SET_SUFFIX), {
    image: sheet?.path,
    tileSize: [width, height],
    margin,
    spacing,
    columns: Math.min(columns, MAX_PIXELS),
    offset: [offset[0], -offset[1]],
    fit,
    properties: propertiesOf(set),
    colorKey: set.color('transparentcolor'),
    tiles: [...records].sort(([a], [b]) => a - b).map(([id, record]) => ({ tile: id + 1, ...record })),
  });
  job.origins.set(path, { origin: `${job.originOf(set.file)} ${name}` });
  const plainTile = (id: number): TiledTile | undefined => {
    const picture = inSheet(id);
    return picture && { ...picture, shapes: [], frames: [], className: '', properties: {} };
  };
  return { entry: set, name, path, offset, tile: (id) => tiles.get(id) ?? plainTile(id) };
}

/** Converts each tile set of an import once, however many maps and templates use it. */
export class TileSets {
  readonly templates = new Templates();
  private readonly job: ImportJob;
  private readonly byFile = new Map<string, TiledSet>();

  constructor(job: ImportJob) {
    this.job = job;
  }

  async inFile(path: string): Promise<TiledSet> {
    const set = this.byFile.get(path) ?? (await convert(await readTiled(this.job, path), this.templates));
    this.byFile.set(path, set);
    return set;
  }

  /** `use` is a tile set inside a map, or a reference to one. */
  async usedBy(use: Entry): Promise<{ first: number; set: TiledSet }> {
    const first = use.number('firstgid', undefined, { min: 1, max: MAX_TILE, integer: true });
    return {
      first,
      set: await (use.has('source')
        ? this.inFile(resolveSource(use.file, use.text('source')))
        : convert(use, this.templates)),
    };
  }
}
