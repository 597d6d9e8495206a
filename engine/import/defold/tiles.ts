import { imageSize } from '../../base/image-size';
import type { JsonObject } from '../../base/json';
import { turnAt } from '../../base/math/polygon';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import { freeName } from '../../document/model/ids';
import { cellOf, MAX_TILE } from '../../features/tilemap/cell';
import { MAX_COORDINATE, type PlacedCell, withCells } from '../../features/tilemap/rows';
import { tileMapType } from '../../features/tilemap/schema';
import { MAX_SHEET_TILES, tileSetFields } from '../../features/tilemap/tile-set';
import { type Bitmap, decodePng } from '../bitmaps';
import { animationOf, animationsIn } from './atlases';
import { convexHull } from './collision';
import { materialFor } from './materials';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { blendModeOf, lean } from './values';

const MAX_HULL_CORNERS = 16;
/** The most columns, or rows, that an atlas slices a sheet into. */
const MAX_SHEET_SIDE = 256;

/** How a tile source cuts its picture, in pixels. */
export interface Sheet {
  /** In the Defold project. */
  image: string;
  size: Vec2;
  margin: number;
  spacing: number;
  columns: number;
  rows: number;
}

export async function sheetOf(unit: Unit, source: Message): Promise<Sheet | undefined> {
  const image = unit.find(source.text('image'), source);
  if (image === undefined) return undefined;
  const whole = imageSize(await unit.project.bytes(image)) ?? source.fail(`${image} is damaged, or not a picture.`);
  const size: Vec2 = [source.number('tile_width'), source.number('tile_height')];
  const [margin, gap] = [source.number('tile_margin'), source.number('tile_spacing')];
  if (![size[0] - 1, size[1] - 1, margin, gap].every((value) => Number.isInteger(value) && value >= 0))
    source.fail('Its tile size, margin and spacing must be whole numbers of pixels.');
  // Defold's margin goes round every tile.
  const [columns, rows] = [0, 1].map((axis) => Math.floor((whole[axis] + gap) / (size[axis] + 2 * margin + gap)));
  if (columns * rows > MAX_SHEET_TILES)
    source.fail(`It has ${columns * rows} tiles, over the limit of ${MAX_SHEET_TILES}.`);
  return { image, size, margin, spacing: 2 * margin + gap, columns, rows };
}

/** Left, top, width and height of a tile, counted from 0. */
export const rectOf = ({ size, margin, spacing, columns }: Sheet, index: number): Vec4 => [
  margin + (index % columns) * (size[0] + spacing),
  margin + Math.floor(index / columns) * (size[1] + spacing),
  ...size,
];

/** For sprites and GUI nodes, a tile source is an atlas. */
export async function convertTileSource(unit: Unit, out: string): Promise<void> {
  const source = await unit.project.message(unit.path);
  const sheet = await sheetOf(unit, source);
  const count = sheet ? sheet.columns * sheet.rows : 0;
  const used = new Set<number>();
  const animations = animationsIn(unit, source).flatMap((animation): JsonObject[] => {
    const [start, end] = [animation.number('start_tile', 1), animation.number('end_tile', 1)];
    if (count === 0) return [];
    if (![start, end].every((tile) => Number.isInteger(tile) && tile >= 1 && tile <= count))
      animation.fail(`"${animation.text('id')}" must start and end at tiles from 1 to ${count}.`);
    // One that ends before it starts goes round the end of the sheet.
    const tiles = Array.from({ length: ((end - start + count) % count) + 1 }, (_, i) => ((start - 1 + i) % count) + 1);
    for (const tile of tiles) used.add(tile);
    return [
      animationOf(
        animation,
        tiles.map((tile) => `tile_${tile}`),
      ),
    ];
  });
  if (!sheet || count === 0) return unit.document(out, {});
  const { size, margin, spacing, columns, rows } = sheet;
  const image = unit.need(sheet.image);
  const frames =
    Math.max(columns, rows) > MAX_SHEET_SIDE
      ? { regions: Array.from(used, (tile) => ({ name: `tile_${tile}`, image, rect: rectOf(sheet, tile - 1) })) }
      : { sheets: [{ image, name: 'tile', columns, rows, cellSize: size, ...(spacing > 0 && { margin, spacing }) }] };
  unit.document(out, { ...frames, animations });
}

/** Around the pixels of a tile that are not clear, from its bottom left. */
function hullOf({ width, pixels }: Bitmap, [left, top, w, h]: Vec4): Vec2[] {
  const points: Vec2[] = [];
  for (let y = 0; y < h; y++) {
    const row = Array.from({ length: w }, (_, x) => pixels[((top + y) * width + left + x) * 4 + 3] > 0);
    for (const x of row.includes(true) ? [row.indexOf(true), row.lastIndexOf(true) + 1] : [])
      points.push([x, h - y], [x, h - y - 1]);
  }
  const hull = convexHull(points);
  while (hull.length > MAX_HULL_CORNERS) {
    const areas = hull.map((point, i) => turnAt(hull.at(i - 1) as Vec2, point, hull[(i + 1) % hull.length]));
    hull.splice(areas.indexOf(Math.min(...areas)), 1);
  }
  return hull;
}

/** The file keeps only each tile's group. Its outline is worked out from the collision picture, as Defold's build does. */
async function collidingTiles(unit: Unit, source: Message, sheet: Sheet): Promise<JsonObject[]> {
  const path = unit.find(source.text('collision'), source);
  const bitmap = path === undefined ? undefined : decodePng(await unit.project.bytes(path));
  if (path !== undefined && !bitmap)
    unit.unsupported(`${path} cannot be read as a PNG, so the tiles have no collision.`);
  return source
    .blocks('convex_hulls')
    .slice(0, sheet.columns * sheet.rows)
    .flatMap((entry, index) => {
      const group = entry.text('collision_group');
      const hull = bitmap && group !== '' ? hullOf(bitmap, rectOf(sheet, index)) : [];
      if (hull.length < 3) return [];
      const isWhole =
        hull.length === 4 && hull.every((point) => point.every((part, axis) => part % sheet.size[axis] === 0));
      return { tile: index + 1, ...(isWhole ? { solid: true } : { shapes: [hull.flat()] }), group };
    });
}

export async function convertTileSet(unit: Unit, out: string): Promise<void> {
  const source = await unit.project.message(unit.path);
  const sheet = await sheetOf(unit, source);
  if (!sheet) return unit.document(out, {});
  const { image, size: tileSize, margin, spacing, columns } = sheet;
  unit.document(
    out,
    lean(tileSetFields, {
      image: unit.need(image),
      tileSize,
      margin,
      spacing,
      columns,
      tiles: await collidingTiles(unit, source, sheet),
    }),
  );
}

function cellsOf(layer: Message): PlacedCell[] {
  return layer.blocks('cell').map((entry) => {
    const [x, y, tile] = [entry.number('x'), entry.number('y'), entry.number('tile') + 1];
    if (![x, y].every((part) => Number.isInteger(part) && Math.abs(part) <= MAX_COORDINATE))
      entry.fail(`A cell must lie at whole numbers within ${MAX_COORDINATE} of the origin.`);
    if (!Number.isInteger(tile) || tile < 1 || tile > MAX_TILE) entry.fail(`There is no tile ${tile - 1}.`);
    return {
      x,
      y,
      cell: cellOf(tile, {
        flipH: entry.flag('h_flip'),
        flipV: entry.flag('v_flip'),
        turns: Number(entry.flag('rotate90')),
      }),
    };
  });
}

export async function convertTileMap(unit: Unit, out: string): Promise<void> {
  const map = await unit.project.message(unit.path);
  const ids = new Set<string>();
  // Of two layers with one id, scripts reach the first.
  const idFor = (layer: Message): string => {
    const id = freeName(layer.text('id') || 'layer', (each) => ids.has(each));
    ids.add(id);
    return id;
  };
  const layers = map.blocks('layers').map((layer) => ({
    id: idFor(layer),
    ...lean({}, { z: layer.number('z') || undefined, visible: layer.flag('is_visible', true) && undefined }),
    rows: withCells([], cellsOf(layer)),
  }));
  const tileSets = [{ tileSet: unit.need(map.text('tile_set'), map, 'tileSet') }];
  unit.document(
    out,
    lean(tileMapType.fields, {
      tileSets,
      layers,
      blendMode: blendModeOf(map),
      material: materialFor(unit, map.text('material'), map),
    }),
  );
}
