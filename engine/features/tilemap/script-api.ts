import { constantFunctions, materialProperty } from '../../assets/material/properties';
import { type Affine, invert, multiply, transformPoint } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { didYouMean } from '../../base/suggest';
import { type ComponentTarget, constants, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { type ScriptValue, type Tagged, vector3 } from '../../scripting/api/values';
import { renewCell } from './bodies';
import { type Cell, cellOf, MAX_TILE, orientationOf, tileOf } from './cell';
import { cellUnder, centreOf, type Grid } from './grid';
import {
  dataOfCell,
  gridOf,
  rangeOfMap,
  rowsOf,
  setOfTile,
  setsOf,
  type TileMap,
  type UsedSet,
  writeCell,
} from './map';
import { cellAt, MAX_COORDINATE } from './rows';
import type { LayerData } from './schema';

const MAP = { url: 'component:tileMap' } as const;
const PLACE = { ...MAP, layer: 'hash', x: 'number', y: 'number' } as const;
const [H_FLIP, V_FLIP, ROTATE_90] = [1, 2, 4];

type Place = { url: ComponentTarget; layer: string; x: number; y: number };

const mapOf = ({ component }: ComponentTarget): TileMap => component as TileMap;
const setsIn = (target: ComponentTarget): UsedSet[] => setsOf(target.world.game.bundle, mapOf(target).data);
const gridIn = (target: ComponentTarget): Grid => gridOf(mapOf(target).data, setsIn(target));

function layerOf(target: ComponentTarget, id: string): LayerData {
  const { layers } = mapOf(target).data;
  const layer = layers.find((each) => each.id === id);
  if (layer) return layer;
  const ids = layers.map((each) => each.id);
  throw new Error(`The map has no layer "${id}".${didYouMean(id, ids) || ` It has ${ids.join(', ')}.`}`);
}

/** Scripts count cells from 1. */
const fromScript = ({ x, y }: Pick<Place, 'x' | 'y'>): Vec2 => [Math.trunc(x) - 1, Math.trunc(y) - 1];

const cellIn = (place: Place): Cell =>
  cellAt(rowsOf(mapOf(place.url), layerOf(place.url, place.layer)), ...fromScript(place));

function setTile(place: Place, tile: number, transform: number): void {
  const { url } = place;
  const [x, y] = fromScript(place);
  if (!Number.isInteger(tile) || tile < 0 || tile > MAX_TILE)
    throw new Error(`There is no tile ${tile}. 0 clears a cell.`);
  if (Math.max(Math.abs(x), Math.abs(y)) > MAX_COORDINATE)
    throw new Error(`A cell must lie within ${MAX_COORDINATE} of the origin.`);
  const turns = transform & ROTATE_90 ? 1 : 0;
  const cell = cellOf(tile, { flipH: (transform & H_FLIP) !== 0, flipV: (transform & V_FLIP) !== 0, turns });
  const before = cellIn(place);
  if (cell === before) return;
  writeCell(mapOf(url), layerOf(url, place.layer), x, y, cell);
  url.world.components.redraw(url.component);
  const collides = (each: Cell): boolean => {
    const data = dataOfCell(setsIn(url), each);
    return data !== undefined && (data.solid || data.shapes.length > 0);
  };
  if (collides(before) || collides(cell)) renewCell(url.world, mapOf(url), [x, y]);
}

function tilesOf(url: ComponentTarget, layer: string): Tagged {
  const rows = rowsOf(mapOf(url), layerOf(url, layer));
  const { minX = 0, minY = 0, maxX = -1, maxY = -1 } = rangeOfMap(mapOf(url)) ?? {};
  const table = (min: number, max: number, at: (index: number) => ScriptValue): Tagged => ({
    $: 'pairs',
    isLookup: true,
    entries: Array.from({ length: max - min + 1 }, (_, i) => [min + i + 1, at(min + i)]),
  });
  return table(minY, maxY, (y) => table(minX, maxX, (x) => tileOf(cellAt(rows, x, y))));
}

function matrixOf({ world, component }: ComponentTarget): Affine {
  const matrix = world.transforms.worldMatrix(component.entity);
  return component.matrix ? multiply(matrix, component.matrix) : matrix;
}

export const scriptApi: ScriptApi = {
  feature: 'tilemap',
  modules: [
    {
      name: 'tilemap',
      doc: "Reading and changing tile maps. Cell 1, 1 lies at the map's origin, and y grows upward.",
      functions: {
        ...constantFunctions('tileMap'),
        get_tile: scriptFunction(
          'The number of the tile in a cell, or 0 if it is empty.',
          PLACE,
          'number',
          (_, place) => tileOf(cellIn(place)),
        ),
        get_tile_info: scriptFunction("A cell's index, h_flip, v_flip and rotate_90.", PLACE, 'table', (_, place) => {
          const { flipH, flipV, turns } = orientationOf(cellIn(place));
          // Half a turn is both flips.
          const isHalf = turns % 4 >= 2;
          return {
            index: tileOf(cellIn(place)),
            h_flip: flipH !== isHalf,
            v_flip: flipV !== isHalf,
            rotate_90: turns % 2 === 1,
          };
        }),
        get_tile_properties: scriptFunction(
          "The properties that the tile set gives a cell's tile, with its group and terrain.",
          PLACE,
          'table',
          (_, place) => {
            const { properties = {}, group = '', terrain = '' } = dataOfCell(setsIn(place.url), cellIn(place)) ?? {};
            const shared = setOfTile(setsIn(place.url), tileOf(cellIn(place)))?.set.properties;
            return { group, terrain, ...structuredClone({ ...shared, ...properties }) };
          },
        ),
        get_tiles: scriptFunction(
          'Every tile of a layer within the bounds of the map, as tiles[y][x].',
          { ...MAP, layer: 'hash' },
          'any',
          (_, { url, layer }) => tilesOf(url, layer),
        ),
        set_tile: scriptFunction(
          'Puts a tile in a cell, or with 0 clears it. The transform is a sum of the constants. Colliders follow.',
          { ...PLACE, tile: 'number', transform: 'any', flip_v: 'boolean?' },
          [],
          (_, { tile, transform, flip_v: flipV, ...place }) =>
            setTile(place, tile, Number(transform ?? 0) | (flipV ? V_FLIP : 0)),
        ),
        get_bounds: scriptFunction(
          'The x and y of the bottom left cell, and the width and height in cells, over all layers.',
          MAP,
          ['number', 'number', 'number', 'number'],
          (_, { url }) => {
            const { minX = 0, minY = 0, maxX = -1, maxY = -1 } = rangeOfMap(mapOf(url)) ?? {};
            return [minX + 1, minY + 1, maxX - minX + 1, maxY - minY + 1];
          },
        ),
        set_visible: scriptFunction(
          'Shows or hides a layer.',
          { ...MAP, layer: 'hash', visible: 'boolean' },
          [],
          (_, { url, layer, visible }) => {
            layerOf(url, layer).visible = visible;
            url.world.components.touch(url.component);
          },
        ),
        world_to_cell: scriptFunction(
          'The x and y of the cell at a world position.',
          { ...MAP, position: 'vector3' },
          ['number', 'number'],
          (_, { url, position }) => {
            const inverse = invert(matrixOf(url));
            if (!inverse) throw new Error('The map is scaled to nothing, so it has no cells.');
            const [x, y] = transformPoint(inverse, position.x, position.y);
            return cellUnder(gridIn(url), [x, y]).map((value) => value + 1);
          },
        ),
        cell_to_world: scriptFunction(
          'The world position of the middle of a cell.',
          { ...MAP, x: 'number', y: 'number' },
          'vector3',
          (_, place) =>
            vector3(transformPoint(matrixOf(place.url), ...centreOf(gridIn(place.url), ...fromScript(place)))),
        ),
      },
      constants: constants('A transform for set_tile. Turns are clockwise, after any flip.', {
        H_FLIP,
        V_FLIP,
        ROTATE_90,
        ROTATE_180: H_FLIP | V_FLIP,
        ROTATE_270: H_FLIP | V_FLIP | ROTATE_90,
      }),
    },
  ],
  properties: { tileMap: materialProperty },
};
