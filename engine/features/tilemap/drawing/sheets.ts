import type { Frame } from '../../../assets/atlas/atlas';
import { layOutAtlas } from '../../../assets/atlas/drawing/layout';
import { contextOf, paintPage, withMipLevels } from '../../../assets/atlas/drawing/pages';
import type { Vec2, Vec4 } from '../../../base/math/quaternion';
import type { Color } from '../../../document/schema/fields';
import type { Texture, Textures } from '../../../render/drawing';
import type { UsedSet } from '../map';
import { picturesOf, type TileData, type TileSet } from '../tile-set';

const PAGE_SIZE = 4096;
/** Stands for the picture of a tile that no set has, so that the gap is seen. */
const MISSING = '';

export interface TileArt {
  texture: Texture;
  /** The left, top, width and height of its pixels, as fractions of the texture. */
  uv: Vec4;
  size: Vec2;
  placing: Pick<TileSet, 'fit' | 'offset'>;
  /** Set when it is animated. Its frames count from `first`. */
  animation?: TileData;
  first: number;
  sortOffset: number;
}

/** A map's tile sets on the graphics card, each tile with its edges repeated so that no filter reaches a neighbour. */
export interface Sheets {
  /** By the number of a tile in the map. */
  art: ReadonlyMap<number, TileArt>;
  missing: TileArt;
  /** How far any tile can lie from the corner of its cell. */
  reach: number;
  /** A tile's mean colour, as the four bytes of one pixel. */
  colorOf(tile: number): number;
}

function withoutColor(image: CanvasImageSource, [width, height]: Vec2, key: Color): CanvasImageSource {
  const context = contextOf(width, height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  const [red, green, blue] = key.map((channel) => Math.round(channel * 255));
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4)
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

function missingPicture(): CanvasImageSource {
  const context = contextOf(8, 8);
  for (const i of [0, 1, 2, 3]) {
    context.fillStyle = i === 0 || i === 3 ? '#e040c8' : '#2a1630';
    context.fillRect((i & 1) * 4, (i >> 1) * 4, 4, 4);
  }
  return context.canvas;
}

function meanColor(textures: Textures, { texture, uv, size }: TileArt): number {
  const context = contextOf(...size);
  context.drawImage(
    textures.pixelsOf(texture),
    -Math.round(uv[0] * texture.width),
    -Math.round(uv[1] * texture.height),
  );
  const { data } = context.getImageData(0, 0, ...size);
  // Each pixel counts by its alpha, so that clear ones do not darken the rest.
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3] += (at & 3) === 3 ? data[at] : data[at] * data[at | 3];
  const mean = sums.map((sum, channel) => sum / (channel === 3 ? data.length / 4 : sums[3]));
  return new Uint32Array(Uint8ClampedArray.from(mean).buffer)[0];
}

function pack(name: string, sets: readonly UsedSet[], textures: Textures): Sheets {
  const sizeOf = (image: string): Vec2 =>
    image === MISSING ? [8, 8] : [textures.image(image).width, textures.image(image).height];
  const tiles = sets.flatMap((used) => picturesOf(used.set, sizeOf).map((picture) => ({ used, ...picture })));
  const frameOf = (image: string, rect: Vec4): Frame => {
    const region: Frame['region'] = {
      name: '',
      image,
      rect,
      rotated: false,
      sourceSize: [0, 0],
      offset: [0, 0],
      pivot: [0, 0],
      slice9: [0, 0, 0, 0],
    };
    return { name: '', field: '', image, region };
  };
  const frames = [...tiles.map(({ image, rect }) => frameOf(image, rect)), frameOf(MISSING, [0, 0, 8, 8])];
  const { placements, pages } = layOutAtlas({ frames, data: { pageSize: PAGE_SIZE } }, sizeOf);
  const keys = new Map(
    tiles.flatMap(({ used, image }) => (used.set.colorKey[3] > 0 ? [[image, used.set.colorKey]] : [])),
  );
  // A sheet has no tiles until its picture has loaded. They are not missing, so nothing is drawn for them.
  const isLoading = sets.some(({ set }) => set.image !== '' && textures.image(set.image) === textures.blank);
  const version = [isLoading, ...keys, ...tiles.map(({ image, rect }) => [textures.image(image).id, rect])].join();
  const painted = textures.pages(name, version, () => {
    const sources = new Map([[MISSING, isLoading ? contextOf(8, 8).canvas : missingPicture()]]);
    for (const [image, key] of keys)
      sources.set(image, withoutColor(textures.pixelsOf(textures.image(image)), sizeOf(image), key));
    return pages.map((page) =>
      withMipLevels(paintPage(page, (image) => sources.get(image) ?? textures.pixelsOf(textures.image(image)))),
    );
  });

  const art = new Map<number, TileArt>();
  let reach = 0;
  for (const [i, { used, tile, rect }] of tiles.entries()) {
    const { first, set } = used;
    const data = set.byNumber.get(tile);
    const { page, uv } = placements[i];
    const animation = data?.frames.length ? data : undefined;
    art.set(first + tile - 1, {
      texture: painted[page],
      uv,
      size: [rect[2], rect[3]],
      placing: set,
      animation,
      first,
      sortOffset: data?.sortOffset ?? 0,
    });
    reach = Math.max(reach, Math.max(rect[2], rect[3]) + Math.max(...set.offset.map(Math.abs)));
  }
  const { page, uv } = placements[tiles.length];
  const missing: TileArt = {
    texture: painted[page],
    uv,
    size: [8, 8],
    placing: { fit: 'stretch', offset: [0, 0] },
    first: 1,
    sortOffset: 0,
  };
  const colors = new Map<number, number>();
  const colorOf = (tile: number): number => {
    if (!colors.has(tile)) colors.set(tile, meanColor(textures, art.get(tile) ?? missing));
    return colors.get(tile) as number;
  };
  return { art, missing, reach, colorOf };
}

const packed = new WeakMap<Textures, Map<string, { sets: readonly UsedSet[]; revision: number; sheets: Sheets }>>();

/** Cached until a tile set or a picture changes. */
export function sheetsOf(sets: readonly UsedSet[], textures: Textures): Sheets {
  const name = `tiles ${sets.map(({ path, first }) => [path, first])}`;
  const cache = packed.get(textures) ?? new Map<string, never>();
  const known = cache.get(name);
  if (known?.revision === textures.revision && known.sets.every(({ set }, i) => set === sets[i].set))
    return known.sheets;
  const sheets = pack(name, sets, textures);
  packed.set(textures, new Map(cache).set(name, { sets, revision: textures.revision, sheets }));
  return sheets;
}
