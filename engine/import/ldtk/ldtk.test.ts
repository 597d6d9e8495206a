import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { cel, layer, spriteFile } from '../../testing/aseprite';
import { blankPng, expectSurvivesDamage, importFiles, playImported } from '../../testing/imports';

const grid = { __cWid: 2, __cHei: 2, __gridSize: 8 };
const field = (__identifier, __value) => ({ __identifier, __value });
const entity = (__identifier, iid, px, more = {}) => ({
  __identifier,
  iid,
  px,
  defUid: 9,
  __pivot: [0.5, 1],
  width: 8,
  height: 16,
  ...more,
});
const LEVEL = {
  identifier: 'Cellar',
  pxWid: 16,
  pxHei: 16,
  worldX: 100,
  worldY: 40,
  layerInstances: [
    {
      ...grid,
      __identifier: 'Things',
      __type: 'Entities',
      layerDefUid: 2,
      entityInstances: [
        entity('Lever', 'a', [4, 16], {
          __tile: { tilesetUid: 3, x: 8, y: 0, w: 8, h: 8 },
          fieldInstances: [field('opens', { entityIid: 'b' }), field('path', [{ cx: 1, cy: 0 }]), field('unset', null)],
        }),
        entity('Gate', 'b', [12, 8]),
      ],
    },
    {
      ...grid,
      __identifier: 'Ground',
      __type: 'IntGrid',
      layerDefUid: 1,
      __tilesetDefUid: 3,
      intGridCsv: [0, 2, 1, 1],
      autoLayerTiles: [
        { px: [0, 8], t: 0, f: 1 },
        { px: [0, 8], t: 1, f: 2, a: 0.5 },
        { px: [9, 8], t: 1, f: 0 },
      ],
    },
  ],
};
const PROJECT = {
  worldLayout: 'Free',
  defs: {
    layers: [
      {
        uid: 1,
        identifier: 'Ground',
        intGridValues: [
          { value: 1, identifier: 'walls', color: '#ff8000' },
          { value: 2, identifier: 'water', color: '#0000ff' },
        ],
      },
      { uid: 2 },
    ],
    tilesets: [
      {
        uid: 3,
        identifier: 'Sheet',
        relPath: 'sheet.png',
        tileGridSize: 8,
        enumTags: [{ enumValueId: 'Ice', tileIds: [1] }],
      },
    ],
  },
  levels: [
    { identifier: 'Cellar', externalRelPath: 'game/Cellar.ldtkl' },
    { identifier: 'Attic', pxWid: 8, pxHei: 8 },
  ],
};
const FILES = { '/p/game.ldtk': PROJECT, '/p/game/Cellar.ldtkl': LEVEL, '/p/sheet.png': blankPng(16, 8) };

test('a level in its own file comes in with stacked tiles, its IntGrid and its entities', async () => {
  const result = await importFiles(FILES, '/p/game.ldtk');
  const json = (name) => result.json(`/imported/game/${name}.json`);
  const objectsOf = (name) => Object.fromEntries(json(`${name}.scene`).objects.map(({ id, ...rest }) => [id, rest]));
  expect([result.problems, result.unsupported, result.check()]).toEqual([[], [], []]);
  expect(json('Cellar Ground.tilemap').layers).toEqual([
    { id: 'tiles', rows: ['0,0: 1h'] },
    { id: 'tiles2', offset: [1, 0], rows: ['1,0: 2'] },
    { id: 'tiles3', tint: [1, 1, 1, 0.5], rows: ['0,0: 2v'] },
  ]);
  expect(json('Cellar Ground values.tilemap').layers).toEqual([
    { id: 'values', visible: false, rows: ['1,1: 2', '0,0: 1 1'] },
  ]);
  expect([...PNG.sync.read(Buffer.from(result.made['/imported/game/Ground values.png'])).data]).toEqual([
    255, 128, 0, 255, 0, 0, 255, 255,
  ]);
  expect(json('Sheet.tileset').tiles).toEqual([{ tile: 2, properties: { Ice: true } }]);
  expect(objectsOf('Cellar').Lever).toMatchObject({
    position: [4, 0, 0],
    components: [
      { size: [8, 8], pivot: [0.5, 0] },
      { class: 'Lever', values: { height: 16, opens: 'Gate', path: [{ x: 12, y: 12 }] } },
    ],
  });
  expect(objectsOf('world').Cellar.position).toEqual([100, -56, 0]);

  const { log } = await playImported(
    result,
    'print(physics.raycast(vmath.vector3(12, 40, 0), vmath.vector3(12, 0, 0), { hash("default") }).position.y)',
  );
  expect(Number(log[0])).toBeCloseTo(8);
});

test('a level file alone is refused, with what to do', async () => {
  expect((await importFiles(FILES, '/p/game/Cellar.ldtkl')).problems[0].message).toContain('Import the .ldtk file');
});

test.each(['/p/game.ldtk', '/p/game/Cellar.ldtkl'])('damage to %s gives a named error or a sound project', (damaged) =>
  expectSurvivesDamage(FILES, '/p/game.ldtk', damaged),
);

test('an IntGrid value that is named as one-way collides so', async () => {
  const project = JSON.parse(JSON.stringify(PROJECT).replace('"water"', '"one_way"'));
  const result = await importFiles({ ...FILES, '/p/game.ldtk': project }, '/p/game.ldtk');
  const { game, world } = await playImported(result);
  expect(result.check()).toEqual([]);
  expect(
    Object.values(game.bundle.data).flatMap(({ tiles = [] }) => tiles.filter(({ oneWay }) => oneWay)),
  ).toMatchObject([{ tile: 2 }]);
  expect(world.components.all({ name: 'collisionObject' })[0].data.shapes).toMatchObject([
    { type: 'tiles', tileGroup: '' },
  ]);
});

test('a tile set in a file of Aseprite comes in as its first frame', async () => {
  const project = JSON.stringify(PROJECT).replace('sheet.png', 'sheet.aseprite');
  const sheet = spriteFile([16, 8], [[layer('a'), cel(0, [[[9, 8, 7, 255]]])], []]);
  const result = await importFiles({ ...FILES, '/p/game.ldtk': project, '/p/sheet.aseprite': sheet }, '/p/game.ldtk');
  const { width, data } = PNG.sync.read(Buffer.from(result.made['/imported/game/sheet.png']));
  expect([result.check(), width, ...data.subarray(0, 4)]).toEqual([[], 16, 9, 8, 7, 255]);
});
