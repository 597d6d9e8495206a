import { encode } from 'fast-png';
import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { cellOf, MAX_TILE } from '../../features/tilemap/cell';
import { formatRow, MAX_COORDINATE, MAX_LAYER_CELLS, type PlacedCell, withCells } from '../../features/tilemap/rows';
import { TILE_SET_SUFFIX } from '../../features/tilemap/tile-set';
import type { Entry } from '../entry';
import type { CopiedImage } from '../job';
import { bringPicture } from '../picture-file';
import { ONE_WAY_NAME, writeData } from '../scene-builder';
import { resolveSource } from '../source';

export const MAX_PIXELS: number = LIMITS.pictureSide;
export const GRID_SIZE = { min: 1, max: MAX_PIXELS, integer: true };
/** Layers of our own that one of LDtk's may become, for its stacked, shifted and faded tiles. */
const MAX_SHEETS = 256;
const MAX_VALUES = 1024;

export interface LdtkSet {
  image: CopiedImage;
  path: string;
  tileSize: number;
}

/** Undefined for one that has no picture of its own, such as LDtk's built-in icons. */
export async function convertTileSet(definition: Entry): Promise<LdtkSet | undefined> {
  const { job } = definition;
  const name = definition.text('identifier');
  if (!definition.has('relPath')) {
    definition.unsupported(`The pictures from "${name}", which has no file of its own.`);
    return undefined;
  }
  const image = await bringPicture(job, resolveSource(definition.file, definition.text('relPath')));
  const tileSize = definition.number('tileGridSize', undefined, GRID_SIZE);
  const [margin, spacing] = ['padding', 'spacing'].map((key) => definition.count(key, 0, MAX_PIXELS));
  const fit = (side: number, round: (value: number) => number): number =>
    round((Math.min(side, MAX_PIXELS) - 2 * margin + spacing) / (tileSize + spacing));
  const columns = definition.count('__cWid', Math.max(0, fit(image.width, Math.ceil)), MAX_PIXELS);
  const tiles = new Map<number, JsonObject>();
  const note = (id: number, properties: JsonObject): unknown =>
    tiles.set(id, { ...tiles.get(id), properties: { ...(tiles.get(id)?.properties as JsonObject), ...properties } });
  for (const tag of definition.entries('enumTags'))
    for (const id of tag.numbers('tileIds', undefined, { min: 0, max: MAX_TILE - 1, integer: true }))
      note(id, { [tag.text('enumValueId')]: true });
  for (const custom of definition.entries('customData'))
    note(custom.count('tileId', undefined, MAX_TILE - 1), { data: custom.text('data') });
  // LDtk also counts a last row that the picture cuts short.
  const whole = Math.max(0, fit(image.height + margin, Math.floor));
  for (let column = 0; column < columns && margin + whole * (tileSize + spacing) < image.height; column++) {
    const rect = [
      ...[column, whole].map((at) => Math.min(MAX_PIXELS, margin + at * (tileSize + spacing))),
      tileSize,
      tileSize,
    ];
    tiles.set(whole * columns + column, { image: image.path, rect, ...tiles.get(whole * columns + column) });
  }
  const listed = [...tiles]
    .filter(([id]) => id < MAX_TILE)
    .sort(([a], [b]) => a - b)
    .map(([id, rest]) => ({ tile: id + 1, ...rest }));
  const path = writeData(
    job,
    job.freePath(name, TILE_SET_SUFFIX),
    {
      image: image.path,
      tileSize: [tileSize, tileSize],
      margin,
      spacing,
      columns,
      tiles: listed,
    },
    definition.origin('tile set', 'uid'),
  );
  return { image, path, tileSize };
}

export const cellsOf = (layer: Entry): [columns: number, rows: number] => [
  layer.count('__cWid', undefined, MAX_COORDINATE),
  layer.count('__cHei', undefined, MAX_COORDINATE),
];

/** Several tiles can share a cell, or lie off the grid, so each such kind gets a layer. */
export function tileLayersOf(layer: Entry): JsonObject[] {
  const [gridSize, [, rows]] = [layer.number('__gridSize', undefined, GRID_SIZE), cellsOf(layer)];
  const sheets = new Map<string, { depth: number; offset: number[]; alpha: number; cells: PlacedCell[] }>();
  const depths = new Map<string, number>();
  const reach = { min: -2048 * gridSize, max: Math.min(MAX_COORDINATE, 4096 + Math.max(...cellsOf(layer))) * gridSize };
  for (const tile of [...layer.entries('autoLayerTiles'), ...layer.entries('gridTiles')]) {
    const [left, top] = tile.numbers('px', 2, reach);
    const [x, row] = [Math.round(left / gridSize), Math.round(top / gridSize)];
    const [depth, flips] = [depths.get(`${x} ${row}`) ?? 0, tile.count('f', 0, 3)];
    depths.set(`${x} ${row}`, depth + 1);
    let [offset, alpha] = [[left - x * gridSize, row * gridSize - top], tile.number('a', 1, { min: 0, max: 1 })];
    if (sheets.size >= MAX_SHEETS && !sheets.has(String([depth, offset, alpha]))) {
      layer.warn(
        `"${layer.text('__identifier')}" has tiles at over ${MAX_SHEETS} different offsets. The rest are put on the grid.`,
      );
      [offset, alpha] = [[0, 0], 1];
    }
    const sheet = sheets.get(String([depth, offset, alpha])) ?? { depth, offset, alpha, cells: [] };
    sheets.set(String([depth, offset, alpha]), sheet);
    sheet.cells.push({
      x,
      y: rows - 1 - row,
      cell: cellOf(tile.count('t', undefined, MAX_TILE - 1) + 1, {
        flipH: !!(flips & 1),
        flipV: !!(flips & 2),
        turns: 0,
      }),
    });
  }
  return [...sheets.values()]
    .sort((a, b) => a.depth - b.depth)
    .map(({ offset, alpha, cells }, i) => ({
      id: i === 0 ? 'tiles' : `tiles${i + 1}`,
      tint: [1, 1, 1, alpha],
      offset,
      rows: withCells([], cells),
    }));
}

export function valueRowsOf(layer: Entry): string[] {
  const [columns, rows] = cellsOf(layer);
  if (columns * rows > MAX_LAYER_CELLS) layer.fail(`A layer spans more than ${MAX_LAYER_CELLS} cells.`);
  const values = Uint32Array.from(
    layer.numbers('intGridCsv', columns * rows, { min: 0, max: MAX_VALUES, integer: true }),
  );
  return Array.from(
    { length: rows },
    (_, row) => formatRow(rows - 1 - row, 0, values.subarray(row * columns, (row + 1) * columns)) ?? [],
  ).flat();
}

export const valueName = (value: Entry): string => value.text('identifier', '') || value.text('value');

/** A tile set in which tile n is a square in the colour of the IntGrid's value n, in the group of that value's name. */
export function convertValues(definition: Entry): string {
  const { job } = definition;
  const name = `${definition.text('identifier')} values`;
  const values = new Map(
    definition
      .entries('intGridValues')
      .map((value, i) => [value.number('value', i + 1, { min: 1, max: MAX_VALUES, integer: true }), value]),
  );
  const colors = Array.from(
    { length: Math.max(1, ...values.keys()) },
    (_, i) => values.get(i + 1)?.color('color') ?? [0, 0, 0, 0],
  );
  const data = Uint8Array.from(colors.flat(), (part) => Math.round(part * 255));
  const image = job.write(job.freePath(name, '.png'), encode({ width: colors.length, height: 1, data }));
  const origin = `values ${definition.count('uid')}`;
  job.origins.set(image, { origin });
  const tiles = [...values]
    .sort(([a], [b]) => a - b)
    .map(([tile, value]) => ({
      tile,
      solid: true,
      oneWay: ONE_WAY_NAME.test(valueName(value)),
      group: valueName(value),
    }));
  return writeData(
    job,
    job.freePath(name, TILE_SET_SUFFIX),
    { image, tileSize: [1, 1], fit: 'stretch', tiles },
    origin,
  );
}
