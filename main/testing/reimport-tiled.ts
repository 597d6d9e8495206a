import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { imageSize } from '@diorama/engine/base/image-size';
import { cellAt, readRows } from '@diorama/engine/features/tilemap/rows';
import { picturesByNumber, readTileSet } from '@diorama/engine/features/tilemap/tile-set';
import { sheet, workbench } from './reimport';

export const AT = '/imported/level1/';
export const [SCENE, MAP, SET, RECORD] = ['level1.scene', 'level1.tilemap', 'ground.tileset', 'level1.lastimport'].map(
  (name) => `${AT}${name}.json`,
);
export const SOURCE = 'world1/level1.tmx';
export const coin = (id, x, name = 'coin') => `<object id="${id}" name="${name}" x="${x}" y="0"/>`;
export const tileSet = (name, first, inner = '') =>
  `<tileset firstgid="${first}" name="${name}" tilewidth="8" tileheight="8"><image source="${name}.png"/>${inner}</tileset>`;
export const tmx = ({
  cells = '1,3,0,0',
  objects = coin(1, 10) + coin(2, 20) + coin(3, 30),
  sets = tileSet('ground', 1),
  layer = 'floor',
} = {}) =>
  `<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">${sets}
<layer id="1" name="${layer}" width="4" height="1"><data encoding="csv">${cells}</data></layer>
<objectgroup id="2" name="things">${objects}</objectgroup></map>`;
export const paint = (row) => ({ op: 'setData', file: MAP, field: 'layers[0].rows', value: [`0,0: ${row}`] });
export const markSolid = (tile) => ({ op: 'setData', file: SET, field: 'tiles', value: [{ tile, solid: true }] });
export const set = (object, field, value) => ({ op: 'set', object, field, value });
export const ADD = { op: 'addObjects', objects: [{ id: 'hero' }] };

export async function imported(map = tmx()) {
  const bench = workbench({ [SOURCE]: map, 'world1/ground.png': sheet(2, 2), 'world1/props.png': sheet(2, 1) });
  await bench.run(SOURCE);
  const update = (options, more = {}) => {
    bench.write({ [SOURCE]: tmx(options), ...more });
    return bench.run(SOURCE);
  };
  /** What each cell shows and does, like "ground 1,0 solid" for the second tile of that sheet's top row. */
  const looks = () => {
    const { layers, tileSets } = bench.json(MAP);
    return [0, 1, 2, 3].map((x) => {
      const cell = cellAt(readRows(layers[0].rows), x, 0);
      const use = tileSets
        .toSorted((a, b) => (a.first ?? 1) - (b.first ?? 1))
        .findLast(({ first = 1 }) => first <= cell);
      if (!use) return '';
      const [tiles, tile] = [readTileSet(bench.json(use.tileSet)), cell - (use.first ?? 1) + 1];
      const { image, rect } = picturesByNumber(tiles, (path) => imageSize(readFileSync(join(bench.dir, path)))).get(
        tile,
      );
      return `${/(\w+)\.png/.exec(image)[1]} ${rect[0] / 8},${rect[1] / 8}${tiles.byNumber.get(tile)?.solid ? ' solid' : ''}`;
    });
  };
  return { ...bench, update, looks };
}
