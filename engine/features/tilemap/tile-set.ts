import { grownTo, type NumberedGrid, numberAfter, numberOfCell } from '../../assets/atlas/numbering';
import { isJsonArray, type Json, type JsonObject } from '../../base/json';
import { crossesItself, signedArea } from '../../base/math/polygon';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { liveData } from '../../document/schema/field-values';
import { type DataOf, field } from '../../document/schema/fields';
import { MAX_TILE } from './cell';
import { DIRECTIONS } from './grid';

export const TILE_SET_SUFFIX = '.tileset.json';
/** The most tiles that are cut from one sheet. */
export const MAX_SHEET_TILES = 65_536;

const PIXELS = { integer: true, min: 0, max: 8192 } as const;

export const pointsOf = (numbers: readonly number[]): Vec2[] =>
  Array.from({ length: numbers.length >> 1 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);

function shapesFault(value: Json): string | undefined {
  const isOutline = (shape: Json): shape is number[] =>
    isJsonArray(shape) && shape.length % 2 === 0 && shape.length <= 512 && shape.every(Number.isFinite);
  if (!isJsonArray(value) || !value.every(isOutline))
    return 'must be a list of outlines, each like [x1, y1, x2, y2, x3, y3] with at most 256 corners';
  const bad = value.map(pointsOf).findIndex((points) => signedArea(points) === 0 || crossesItself(points));
  return bad < 0 ? undefined : `must each enclose an area without crossing itself, and outline ${bad + 1} does not`;
}

function joinsFault(value: Json): string | undefined {
  const known: readonly string[] = DIRECTIONS;
  const isSound = typeof value === 'string' && (value.match(/\S+/g) ?? []).every((word) => known.includes(word));
  return isSound ? undefined : `must be some of "${DIRECTIONS.join(' ')}"`;
}

export const tileFields = {
  tile: field.number(1, { doc: 'Its number, counted from 1 and row by row.', integer: true, min: 1, max: MAX_TILE }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'A picture of its own, in place of its part of the sheet.' }),
  rect: field.vec4([0, 0, 0, 0], {
    doc: 'The part of that picture, in pixels from its top left. A side of 0 reaches the far edge.',
    axes: ['x', 'y', 'w', 'h'],
    shownWhen: ({ image }) => image !== '',
    ...PIXELS,
  }),
  solid: field.boolean(false, { doc: 'Its whole cell collides.' }),
  shapes: field.custom<number[][]>([], {
    doc: 'Outlines that collide, in pixels from its bottom left.',
    widget: 'json',
    fault: shapesFault,
    shownWhen: () => false,
  }),
  oneWay: field.boolean(false, {
    doc: 'Its collision blocks only what comes down on it from above.',
    label: 'One-way',
    format: 2,
  }),
  group: field.string('', { doc: 'Lets a collision object take only some of the tiles, such as hazards.' }),
  cost: field.number(1, {
    doc: 'For navigation, a pixel of its cell counts as this many. Paths avoid more than 1, and prefer less.',
    label: 'Path cost',
    min: 0.01,
    max: 1000,
    step: 0.1,
  }),
  sortOffset: field.number(0, {
    doc: 'Under a Y-sort, it is sorted as if it stood this much higher. Give the crown of a tree minus its height above the trunk.',
    unit: 'px',
  }),
  terrain: field.string('', { doc: 'The terrain whose brush may choose this tile.' }),
  weight: field.number(1, {
    doc: 'How often a random brush or a terrain chooses it, against the others that would do. At 0 it is left out.',
    format: 2,
    integer: true,
    min: 0,
    max: 1000,
  }),
  joins: field.custom<string>('', {
    doc: 'The directions in which it meets more of its terrain.',
    widget: 'json',
    fault: joinsFault,
    shownWhen: () => false,
  }),
  frames: field.list(field.number(1, { doc: 'The number of a tile.', integer: true, min: 1, max: MAX_TILE }), {
    doc: 'Tiles that it shows in turn, over and over.',
    itemLabel: 'Frame',
    alongside: 'durations',
  }),
  fps: field.number(8, {
    doc: 'Frames a second, for frames with no duration of their own.',
    label: 'FPS',
    above: 0,
    max: 1000,
    shownWhen: ({ frames, durations }) => isJsonArray(frames) && frames.length > [durations].flat().length,
  }),
  durations: field.list(field.number(100, { doc: 'How long the frame shows.', min: 1, unit: 'ms' }), {
    doc: 'How long each frame shows, in the same order.',
    itemLabel: 'Duration',
    shownWhen: ({ frames }) => isJsonArray(frames) && frames.length > 0,
  }),
  properties: field.custom<JsonObject>(
    {},
    {
      doc: 'Values of your own, like { "damage": 2 }, which tilemap.get_tile_properties gives to scripts.',
      widget: 'json',
      fault: (value) =>
        typeof value === 'object' && value && !isJsonArray(value) ? undefined : 'must be an object in { }',
    },
  ),
};

export const tileSetFields = {
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The sheet that the tiles are cut from.' }),
  tileSize: field.vec2([16, 16], { doc: 'The size of one tile, in pixels.', axes: ['w', 'h'], ...PIXELS, min: 1 }),
  margin: field.number(0, { doc: 'Pixels above and to the left of the first tile.', ...PIXELS }),
  spacing: field.number(0, { doc: 'Pixels between neighbouring tiles.', ...PIXELS }),
  columns: field.number(0, {
    doc: 'Tiles across, for numbering them. 0 takes as many as fit.',
    ...PIXELS,
  }),
  pictureSize: field.vec2([0, 0], {
    doc: 'The size that the sheet was last seen at, to notice a change that moves its tiles. The editor keeps it.',
    axes: ['w', 'h'],
    ...PIXELS,
  }),
  numbering: field.list(
    field.record(
      {
        columns: field.number(1, { doc: 'Tiles across.', ...PIXELS, min: 1 }),
        rows: field.number(1, { doc: 'Tiles down.', ...PIXELS, min: 1 }),
        first: field.number(1, {
          doc: 'The number of the first tile that was new.',
          integer: true,
          min: 1,
          max: MAX_TILE,
        }),
      },
      { doc: 'One size of the sheet.' },
    ),
    {
      doc: 'The sizes that the sheet has had. Tiles keep their numbers when it grows, and new ones count on from there.',
      itemLabel: 'Size',
      shownWhen: () => false,
    },
  ),
  offset: field.vec2([0, 0], { doc: 'Shifts every tile from the bottom left of its cell.' }),
  fit: field.choice('none', ['none', 'stretch', 'contain'], {
    doc: "Scales each tile to the map's cells. Contain keeps its proportions.",
  }),
  colorKey: field.color([0, 0, 0, 0], {
    doc: 'A colour of the sheet that is drawn as clear. It is off while its alpha is 0.',
    label: 'Clear color',
  }),
  properties: {
    ...tileFields.properties,
    doc: 'Values of your own that every tile has, unless it has its own value of that name.',
  },
  tiles: field.list(field.record(tileFields, { doc: 'What one tile has beyond its look.' }), {
    doc: 'The tiles that have collision, a terrain, an animation or a picture of their own.',
    itemLabel: 'Tile',
    shownWhen: () => false,
  }),
};

export type TileSetData = DataOf<typeof tileSetFields>;
export type TileData = DataOf<typeof tileFields>;

export interface TileSet extends TileSetData {
  byNumber: ReadonlyMap<number, TileData>;
  hasOneWay: boolean;
}

const tileSets = new WeakMap<JsonObject, TileSet>();

/** Cached by `values`, which must be valid. */
export function readTileSet(values: JsonObject): TileSet {
  const known = tileSets.get(values);
  if (known) return known;
  const data = liveData(tileSetFields, values);
  const byNumber = new Map(data.tiles.map((tile) => [tile.tile, tile]));
  const set = { ...data, byNumber, hasOneWay: data.tiles.some(({ oneWay }) => oneWay) };
  tileSets.set(values, set);
  return set;
}

export function validateTileSet({ tiles }: TileSetData): Finding[] {
  const seen = new Set<number>();
  return tiles.flatMap(({ tile, frames, durations }, i): Finding[] => {
    const error = (name: string, message: string): Finding[] => [
      { severity: 'error', field: `tiles[${i}].${name}`, message },
    ];
    if (seen.has(tile)) return error('tile', `Tile ${tile} is listed twice. Join the two.`);
    seen.add(tile);
    if (durations.length <= frames.length) return [];
    return error('durations', `Tile ${tile} has more durations than frames. Remove the last ones.`);
  });
}

/** How many whole columns and rows a picture of this size holds. */
export function tilesThatFit({ tileSize, margin, spacing }: TileSetData, size: Vec2): Vec2 {
  return size.map((side, axis) =>
    Math.max(0, Math.floor((side - margin + spacing) / (tileSize[axis] + spacing))),
  ) as Vec2;
}

/** Empty when none is recorded, or when `columns` has been changed by other means since, as by importing again. */
export const recordedGrids = ({ numbering, columns }: TileSetData): readonly NumberedGrid[] =>
  columns === 0 || columns === numbering[0]?.columns ? numbering : [];

/** How many columns and rows of tiles a sheet of this size has. */
export function sheetShape(set: TileSetData, size: Vec2): Vec2 {
  const [across, down] = tilesThatFit(set, size);
  const columns = (recordedGrids(set).length === 0 && set.columns) || across;
  return [columns, columns > 0 ? Math.min(down, Math.floor(MAX_SHEET_TILES / columns)) : 0];
}

/** The recorded sizes, and the present one if it has new tiles. Those get numbers that no tile with its own picture has. */
export function gridsOf(set: TileSetData, size: Vec2): readonly NumberedGrid[] {
  const [grids, shape] = [recordedGrids(set), sheetShape(set, size)];
  if (shape.includes(0)) return grids;
  const afterLoose = set.tiles.reduce(
    (next, { tile, image }) => (image === '' ? next : Math.max(next, tile + 1)),
    numberAfter(grids),
  );
  // More rows alone count on as they always have, and need no size of their own.
  if (grids.length === 1 && shape[0] <= grids[0].columns && afterLoose === numberAfter(grids))
    return [{ ...grids[0], rows: Math.max(grids[0].rows, shape[1]) }];
  return grownTo(grids, shape, grids.length > 0 ? afterLoose : 1);
}

export interface TilePicture {
  tile: number;
  image: string;
  /** Left, top, width and height in pixels. */
  rect: Vec4;
}

/** Every tile that has something to show: the sheet's as they lie in it, row by row, and then the others by number. */
export function picturesOf(set: TileSetData, sizeOf: (image: string) => Vec2): TilePicture[] {
  const { image, tileSize, margin, spacing } = set;
  const size: Vec2 = image === '' ? [0, 0] : sizeOf(image);
  const [[columns, rows], grids] = [sheetShape(set, size), gridsOf(set, size)];
  const pictures = new Map<number, TilePicture>();
  for (let i = 0; i < columns * rows; i++) {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const [x, y] = [column * (tileSize[0] + spacing), row * (tileSize[1] + spacing)];
    const tile = numberOfCell(grids, column, row);
    pictures.set(tile, { tile, image, rect: [margin + x, margin + y, ...tileSize] });
  }
  for (const { tile, image: own, rect } of set.tiles.toSorted((a, b) => a.tile - b.tile)) {
    if (own === '') continue;
    const side = (axis: 0 | 1): number => rect[axis + 2] || Math.max(1, sizeOf(own)[axis] - rect[axis]);
    pictures.set(tile, { tile, image: own, rect: [rect[0], rect[1], side(0), side(1)] });
  }
  return [...pictures.values()];
}

const lookups = new WeakMap<TileSetData, { size: string; byNumber: Map<number, TilePicture> }>();

/** The same by number. It is kept for as long as the set and the size of its sheet stay the same. */
export function picturesByNumber(set: TileSetData, sizeOf: (image: string) => Vec2): ReadonlyMap<number, TilePicture> {
  const size = String([set.image, ...set.tiles.map(({ image }) => image)].filter(Boolean).map(sizeOf));
  const known = lookups.get(set);
  if (known?.size === size) return known.byNumber;
  const byNumber = new Map(picturesOf(set, sizeOf).map((picture) => [picture.tile, picture]));
  lookups.set(set, { size, byNumber });
  return byNumber;
}

/** The tile that an animated one shows at a time in seconds. */
export function frameAt({ frames, durations, fps }: TileData, seconds: number): number {
  const lengthOf = (i: number): number => (i < durations.length ? durations[i] / 1000 : 1 / fps);
  let rest = (Math.max(0, seconds) + 1e-9) % frames.reduce((sum, _, i) => sum + lengthOf(i), 0);
  for (const [i, frame] of frames.entries()) {
    rest -= lengthOf(i);
    if (rest < 0) return frame;
  }
  return frames[0];
}
