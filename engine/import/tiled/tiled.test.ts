import { gzipSync, zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { collisionOutlines } from '../../features/tilemap/collision';
import { blankPng, expectSurvivesDamage, importFiles, playImported } from '../../testing/imports';

const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const words = (gids) => new Uint8Array(Uint32Array.from(gids).buffer);
/** One raw block in a frame of a single segment. */
const zstd = (bytes) =>
  Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes);

const SLOPES = `<tileset name="slopes" tilewidth="16" tileheight="16"><image source="art/sheet.png"/>
  <tile id="1" type="ramp"><properties><property name="grip" type="float" value="0.5"/></properties>
    <objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-4"/></object></objectgroup>
    <animation><frame tileid="1" duration="80"/><frame tileid="2" duration="120"/></animation></tile></tileset>`;
const FILES = { '/m/slopes.tsx': SLOPES, '/m/art/sheet.png': blankPng(64, 16) };
const tmx = (body, attributes = 'width="2" height="2"') => `<?xml version="1.0"?>
<map orientation="orthogonal" tilewidth="16" tileheight="16" ${attributes}>
  <tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"><image source="art/sheet.png"/></tileset>
  <tileset firstgid="5" source="slopes.tsx"/>
  ${body}
</map>`;
const layer = (data, size = 'width="2" height="2"') => `<layer name="ground" ${size}>${data}</layer>`;
const run = (map, more = {}) => importFiles({ ...FILES, ...more, '/m/level.tmx': map }, '/m/level.tmx');
const rowsOf = (result) => result.json('/imported/level/level.tilemap.json').layers[0].rows;
const objectsOf = (result) =>
  Object.fromEntries(result.json('/imported/level/level.scene.json').objects.map(({ id, ...rest }) => [id, rest]));

describe('tile data', () => {
  const gids = [1, 0, 0x80000002, 6];
  test.each([
    ['XML', `<data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`],
    ['CSV', `<data encoding="csv">\r\n${gids.join(',\r\n')}\r\n</data>`],
    ['base64', `<data encoding="base64">\n ${base64(words(gids))}\n</data>`],
    ['zlib', `<data encoding="base64" compression="zlib">${base64(zlibSync(words(gids)))}</data>`],
    ['gzip', `<data encoding="base64" compression="gzip">${base64(gzipSync(words(gids)))}</data>`],
    ['zstd', `<data encoding="base64" compression="zstd">${base64(zstd(words(gids)))}</data>`],
  ])('is read as %s', async (_, data) => {
    const result = await run(tmx(layer(data)));
    expect([result.problems, result.check(), rowsOf(result)]).toEqual([[], [], ['0,1: 1', '0,0: 2h 6']]);
  });

  test('is read from JSON, in chunks that lie anywhere', async () => {
    const chunks = [
      { x: -2, y: -1, width: 2, height: 1, data: [1, 2] },
      { x: 4, y: -1, width: 1, height: 2, data: [3, 4] },
    ];
    const map = {
      width: 2,
      height: 2,
      tilewidth: 16,
      tileheight: 16,
      infinite: true,
      tilesets: [{ firstgid: 1, source: 'slopes.tsx' }],
      layers: [{ type: 'tilelayer', chunks }],
    };
    expect(rowsOf(await importFiles({ ...FILES, '/m/level.json': map }, '/m/level.json'))).toEqual([
      '-2,2: 1 2 .*4 3',
      '4,1: 4',
    ]);
  });

  test.each([
    [layer('<data encoding="csv">1,2,3</data>'), 'has 3 cells where 2 by 2 are expected', 5],
    [
      layer(`<data encoding="base64" compression="zlib">${base64(zlibSync(new Uint8Array(1 << 22)))}</data>`),
      'unpacks to more than the 16 bytes',
      undefined,
    ],
    [layer('<data encoding="csv">1</data>', 'width="30000" height="30000"'), 'spans more than', undefined],
    ['<layer><data></layer>', 'not well-formed XML', 5],
    ['<group>'.repeat(5000), 'nest more than 64 deep', undefined],
  ])('is refused by name when it is wrong, case %#', async (body, message, line) => {
    const { problems, files } = await run(tmx(body));
    expect([files.size, problems[0].file, problems[0].line, problems[0].message]).toEqual([
      0,
      '/level.tmx',
      line,
      expect.stringContaining(message),
    ]);
  });
});

test('a slope from the second tile set collides as Tiled draws it, in all eight states', async () => {
  const states = [...Array(8).keys()];
  const gids = states.map((bits) => 6 + bits * 2 ** 29);
  const { game, world } = await playImported(
    await run(tmx(layer(`<data encoding="csv">${gids}</data>`, 'width="8" height="1"'), 'width="8" height="1"')),
  );
  const outlines = collisionOutlines(game.bundle, world.components.of(world.find('/tiles'))[0]);
  // Tiled's rule, with y down: swap the axes, then mirror x, then mirror y.
  const expected = states.map((bits) =>
    [
      [0, 16],
      [16, 16],
      [16, 12],
    ].map((corner) => {
      const [x, y] = bits & 1 ? corner.toReversed() : corner;
      return [bits * 16 + (bits & 4 ? 16 - x : x), 16 - (bits & 2 ? 16 - y : y)];
    }),
  );
  expect(outlines).toEqual(expected);
});

const RICH = tmx(
  `<group name="far" offsetx="5" offsety="2" opacity="0.5" parallaxx="0.5">
    <imagelayer name="sky" offsetx="1" tintcolor="#ff0000"><image source="art/sheet.png"/></imagelayer></group>
  <objectgroup name="things">
    <object id="1" template="crate.tx" x="8" y="32"><properties><property name="opens" type="object" value="2"/></properties></object>
    <object id="2" name="door/1" type="Door" x="4" y="8" width="6" height="10" rotation="90"/>
    <object id="3" x="0" y="0" width="40" height="9"><text halign="center" italic="1">a &lt;b&gt;</text></object></objectgroup>
  <objectgroup name="Collisions"><object id="4" x="0" y="30"><polyline points="0,0 10,0"/></object></objectgroup>
  ${layer(`<data encoding="base64" compression="zstd">${base64(zstd(words([1, 2, 3, 6])))}</data>`)}`,
);
const CRATE = {
  '/m/crate.tx': `<template><tileset firstgid="1" source="slopes.tsx"/><object name="crate" gid="${2 ** 31 + 2}" width="32" height="16">
    <properties><property name="mass" type="int" value="3"/><property name="opens" value="none"/></properties></object></template>`,
};

test('groups, images, templates, shapes, text and properties come in', async () => {
  const result = await run(RICH, CRATE);
  const objects = objectsOf(result);
  expect([result.problems, result.check()]).toEqual([[], []]);
  expect(result.unsupported).toMatchObject([{ line: 10, message: expect.stringContaining('italic') }]);
  expect(objects.sky).toMatchObject({
    parent: 'far',
    position: [6, -2, 1],
    components: [{ tint: [1, 0, 0, 0.5], position: [0, 32, 0] }, { factor: [0.5, 1] }],
  });
  expect(objects.crate.components).toMatchObject([
    { size: [32, 16], pivot: [0, 0], flipX: true, animation: 'slopes_1_loop' },
    {
      bodyType: 'static',
      shapes: [
        {
          points: [
            [32, 0],
            [0, 0],
            [0, 4],
          ],
        },
      ],
    },
    { class: 'ramp', values: { grip: 0.5, mass: 3, opens: 'door_1' } },
  ]);
  expect(objects.door_1).toMatchObject({
    position: [4, 24, 0],
    rotation: -90,
    components: [{ bodyType: 'trigger', shapes: [{ size: [6, 10], position: [3, -5] }] }, { class: 'Door' }],
  });
  expect(objects.object3.components[0]).toMatchObject({ type: 'label', text: 'a <b>' });
  expect(objects.object4.components).toMatchObject([
    { bodyType: 'static' },
    {
      values: {
        points: [
          [0, 0],
          [10, 0],
        ],
      },
    },
  ]);
  expect(result.json('/imported/level/slopes.tileset.json').tiles[0]).toMatchObject({
    tile: 2,
    frames: [2, 3],
    durations: [80, 120],
  });

  const { log } = await playImported(
    result,
    'print(metadata.find("Door")[1] == hash("/door_1"), metadata.get("/crate", "mass"), metadata.get("/crate", "x"))',
  );
  expect(log).toEqual(['true\t3\tnil']);
});

test('an object on an isometric map lies on its cell', async () => {
  const map = tmx('<objectgroup><object id="1" name="spot" x="24" y="8"><point/></object></objectgroup>').replace(
    '"orthogonal" tilewidth="16"',
    '"isometric" tilewidth="32"',
  );
  expect(objectsOf(await run(map)).spot.position).toEqual([48, 16, 0]);
});

test('a world places its maps', async () => {
  const world = { type: 'world', maps: [{ fileName: 'level.tmx', x: 100, y: 50 }] };
  const result = await importFiles({ ...FILES, ...CRATE, '/m/level.tmx': RICH, '/m/all.world': world }, '/m/all.world');
  expect([result.check(), result.json(result.mainScene).objects[1]]).toEqual([
    [],
    { id: 'level', prefab: '/imported/all/level.prefab.json', position: [100, -82, 0] },
  ]);
});

test.each(['/m/level.tmx', '/m/slopes.tsx', '/m/crate.tx'])(
  'damage to %s gives a named error or a sound project',
  (damaged) => expectSurvivesDamage({ ...FILES, ...CRATE, '/m/level.tmx': RICH }, '/m/level.tmx', damaged),
);

test('damage to a JSON map gives a named error or a sound project', () => {
  const objects = [
    { id: 1, gid: 2, x: 1, y: 2, properties: [{ name: 'a', type: 'list', value: [] }] },
    {
      id: 2,
      polygon: [
        { x: 0, y: 0 },
        { x: 5, y: 0 },
        { x: 0, y: 5 },
      ],
    },
  ];
  const layers = [
    { type: 'tilelayer', width: 2, height: 1, data: [1, 2] },
    { type: 'group', layers: [{ type: 'objectgroup', objects }] },
  ];
  const map = {
    orientation: 'hexagonal',
    hexsidelength: 8,
    width: 2,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, source: 'slopes.tsx' }],
    layers,
  };
  return expectSurvivesDamage({ ...FILES, '/m/level.tmj': map }, '/m/level.tmj');
});

test('a class or a property marks a tile or an object as one-way', async () => {
  const marked = SLOPES.replace('<properties>', '<properties><property name="one_way" type="bool" value="true"/>');
  const objects =
    '<objectgroup name="things"><object id="1" name="plank" type="OneWay" width="32" height="4"/></objectgroup>';
  const result = await run(tmx(layer('<data encoding="csv">6,0,0,0</data>') + objects), { '/m/slopes.tsx': marked });
  expect(result.check()).toEqual([]);
  expect(result.json('/imported/level/slopes.tileset.json')).toMatchObject({
    format: 2,
    tiles: [{ tile: 2, oneWay: true }],
  });
  expect(objectsOf(result).plank.components[0]).toMatchObject({ bodyType: 'static', oneWay: true });
  expect(result.json('/imported/level/level.scene.json').format).toBe(2);
});
