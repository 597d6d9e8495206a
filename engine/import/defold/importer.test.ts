import { expect, test } from 'vitest';
import { importDefold, inkedPng, playDefold } from '../../testing/defold';
import { DEFOLD_SAMPLE } from '../../testing/defold-sample';
import { embedded, GAME_PROJECT, instance, linked, property } from '../../testing/defold-text';
import { CRASH, mutated } from '../../testing/imports';
import { toneWav } from '../../testing/sounds';
import { parseMessage } from './text-format';

test('a project with each kind of file comes in whole, and its Lua is unchanged', async () => {
  const { notes, check, json, text } = await importDefold('', DEFOLD_SAMPLE);
  expect(check()).toEqual([]);
  expect(notes).toEqual([expect.stringMatching(/sparks.particlefx.*approximation.*a vortex modifier is left out/)]);
  expect(text('/hero.script.lua')).toBe(DEFOLD_SAMPLE['/hero.script']);
  expect(json('/diorama.json')).toMatchObject({
    format: 2,
    name: 'Sample',
    designSize: [320, 180],
    defoldRules: true,
    keepsShape: true,
  });
  expect(json('/game.bindings.json').bindings).toEqual([
    { trigger: 'ShiftLeft', action: 'run' },
    { trigger: 'MouseLeft', action: 'touch' },
  ]);
  expect(json('/level.collection.prefab.json').objects[1]).toMatchObject({
    parent: 'ground',
    components: [{}, { text: 'Größe\n日本', align: 'left' }, {}, {}],
  });
});

test('tiles collide by the outline of their picture, each in its own group', async () => {
  const { json } = await importDefold('', DEFOLD_SAMPLE);
  expect(json('/tiles.tileset.json').tiles).toEqual([
    { tile: 1, shapes: [[0, 0, 8, 0, 8, 4, 0, 4]], group: 'ground' },
    { tile: 2, solid: true, group: 'lava' },
  ]);
  const { problems, lines } = await playDefold(
    '',
    {
      ...DEFOLD_SAMPLE,
      '/hero.script':
        'go.property("speed", 1) function init() timer.delay(1.5, false, function() print(math.floor(go.get_position().y + 0.5)) end) end',
    },
    100,
  );
  expect([problems, lines()]).toEqual([[], ['Play', '6']]);
});

test("an emitter's missing colour is 0, and its tile becomes a picture", async () => {
  const { json, made } = await importDefold('', DEFOLD_SAMPLE);
  const [emitter] = json('/sparks.particles.json').emitters;
  expect(emitter).toMatchObject({ gravity: [0, -50], colorOverLifetime: { 0: [1, 0, 0, 1] } });
  expect(made[emitter.sprite]).toEqual(inkedPng(8, 8));
});

test('a GUI keeps its templates and layouts', async () => {
  const { objects } = (await importDefold('', DEFOLD_SAMPLE)).json('/hud.gui.json');
  expect(objects[1].components[1]).toMatchObject({ layout: 'Portrait', changes: { position: [50, 50, 0] } });
  expect(objects[2]).toMatchObject({ prefab: '/button.gui.json', overrides: { 'label#node': { text: 'Play' } } });
});

test('strings are joined before they are unescaped', () => {
  const message = parseMessage('/a.go', 'a: "x\\303" "\\251" # remark\nb: [1, 6.1E-17] c {}');
  expect([message.text('a'), message.numbers('b'), message.has('c')]).toEqual(['xé', [1, 6.1e-17], true]);
});

test.each([
  ['a component with an empty id', linked('', '/a.script'), { '/a.script': '' }],
  [
    'text after the end of a buffer',
    embedded('mesh', 'mesh', 'vertices: "/a.buffer"'),
    { '/a.buffer': `${DEFOLD_SAMPLE['/quad.buffer']}\n]` },
  ],
  [
    'a model file that names a picture which is not there',
    embedded('model', 'model', 'mesh: "/a.gltf"'),
    { '/a.gltf': { asset: { version: '2.0' }, images: [{ uri: 'gone.png' }] } },
  ],
  [
    'frames of one name in different folders',
    embedded('sprite', 'sprite', 'tile_set: "/a.atlas" default_animation: "b"'),
    {
      '/a.atlas': ['a', 'b'].map((id) => `animations { id: "${id}" images { image: "/${id}/1.png" } }`).join('\n'),
      '/a/1.png': inkedPng(1, 1),
      '/b/1.png': inkedPng(2, 2),
    },
  ],
])('%s is accepted, as Defold accepts it', async (_, object, files) => {
  const { notes, check } = await importDefold(instance('go', object), files);
  expect([notes, check()]).toEqual([[], []]);
});

test('values for properties, components and objects that are no longer there are left out', async () => {
  const values = property('zoom', '2') + property('projection', 'FIXED', 'HASH');
  const given = `{ id: "script" ${values} } `;
  const { notes, check, json } = await importDefold(
    `instances { id: "eye" prototype: "/eye.go" component_properties ${given} component_properties { id: "gone" ${values} } }
collection_instances { id: "rig" collection: "/rig.collection"
  instance_properties { id: "eye" properties ${given} } instance_properties { id: "gone" properties ${given} } }`,
    {
      '/eye.go': linked('script', '/eye.script', values),
      '/rig.collection': instance('eye', linked('script', '/eye.script'), `component_properties ${given}`),
      '/eye.script': 'go.property("zoom", 1)\n-- go.property("projection", hash(""))',
    },
  );
  expect([notes, check()]).toEqual([[], []]);
  expect(json('/main.scene.json').objects.map(({ overrides }) => overrides)).toEqual([
    { 'eye#script': { zoom: 2 } },
    { 'root#script': { zoom: 2 } },
  ]);
});

test('an object with an empty id gets a free one, and keeps its place in the tree', async () => {
  const { notes, check, json } = await importDefold(
    instance('unnamed', '', 'children: ""') + instance('', '', 'children: "leaf"') + instance('leaf', ''),
  );
  expect({ notes, problems: check() }).toEqual({
    notes: [expect.stringContaining('no id, so it is called "unnamed2"')],
    problems: [],
  });
  expect(json('/main.scene.json').objects).toEqual([
    { id: 'unnamed' },
    { id: 'unnamed2', parent: 'unnamed' },
    { id: 'leaf', parent: 'unnamed2' },
  ]);
});

test('a sound file that is a component by itself becomes a sound', async () => {
  const { notes, json } = await importDefold(instance('go', linked('jump', '/jump.wav')), {
    '/jump.wav': toneWav(0.1),
  });
  expect(notes).toEqual([]);
  expect(json('/main.scene.json').objects[0].components).toEqual([{ id: 'jump', type: 'sound', sound: '/jump.wav' }]);
});

test('of two animations with one name the later is kept, and two layers with one id both come in', async () => {
  const animation = (tile) => `animations { id: "walk" start_tile: ${tile} end_tile: ${tile} }\n`;
  const picture = 'animations { id: "walk" images { image: "/a.png" } }\n';
  const { notes, check, json } = await importDefold(
    instance('go', embedded('sprite', 'sprite', 'tile_set: "/a.tilesource"')),
    {
      '/a.tilesource': `image: "/a.png" tile_width: 4 tile_height: 4\n${animation(1)}${animation(2)}`,
      '/b.atlas': picture + picture,
      '/a.tilemap': 'tile_set: "/a.tilesource" layers { id: "back" } layers { id: "back" z: 1 }',
      '/a.png': inkedPng(8, 4),
    },
  );
  expect(check()).toEqual([]);
  expect(notes).toEqual([/a.tilesource:2/, /b.atlas:1/].map((place) => expect.stringMatching(place)));
  expect(json('/a.tilesource.atlas.json').animations).toMatchObject([{ name: 'walk', frames: ['tile_2'] }]);
  expect(json('/a.tilemap.json').layers).toHaveLength(2);
});

test('a value that Defold only complains of is given its default, so that the game plays', async () => {
  const { notes, check } = await importDefold(
    instance(
      'go',
      embedded('sprite', 'sprite', 'tile_set: "/a.atlas" default_animation: "gone"') + linked('gui', '/a.gui'),
    ),
    {
      '/a.gui': 'textures { name: "art" texture: "/a.atlas" } nodes { id: "box" texture: "art/lost" }',
      '/a.atlas': 'images { image: "/a.png" }',
      '/a.png': inkedPng(1, 1),
    },
  );
  expect(check()).toEqual([]);
  expect(notes).toEqual([
    expect.stringMatching(/^\/a.gui: warning: The animation of box.* has its default instead.*"lost"/),
    expect.stringMatching(/^\/main.collection: warning: The animation of go#sprite has its default instead.*"gone"/),
  ]);
});

test('what cannot come in is named, with its place', async () => {
  const object =
    embedded('body', 'collisionobject', '') + embedded('hero', 'simpledata', '') + linked('a', '/a.script');
  const { notes } = await importDefold(instance('go', object + linked('b', '/orthographic/camera.script')), {
    '/game.project': `${GAME_PROJECT}[project]\ndependencies#0 = https://example.com/a.zip\n[physics]\ntype = 3D`,
    '/a.script':
      'local font = {}\nfont.size = 1\nb2d.get_body("#body")\nsprite.nonsense()\ngo.get("#fx", "image", { keys = { "red" } })\ngo.get("#sprite", "image")',
  });
  expect(notes.sort()).toEqual(
    [
      /^\/a.script:3: .*b2d module is not supported/,
      /^\/a.script:4: .*sprite.nonsense is not supported/,
      /^\/a.script:5: .*go.get does not reach the emitters/,
      /^\/game.project: .*a.zip did not come in/,
      /^\/main.collection:\d+: .*camera.script is not in the project/,
      /^\/main.collection:\d+: .*3D physics/,
      /^\/main.collection:\d+: .*"hero" is a simpledata/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a broken file fails the import only if the game uses it', async () => {
  const files = { '/old.go': 'components {\n  id: "a" component:', '/spare.go': '' };
  const unused = await importDefold('', files);
  expect(unused.notes).toEqual([expect.stringMatching(/^\/old.go: warning: The game does not use this file/)]);
  expect(unused.made).toHaveProperty(['/spare.prefab.json']);
  const used = await importDefold('instances { id: "a" prototype: "/old.go" }', files);
  expect([used.made, used.notes]).toEqual([{}, [expect.stringMatching(/^\/old.go:2: error: /)]]);
});

test.each([
  ['blocks', 'a {'.repeat(1000), {}, /nest more than 64/],
  [
    'templates',
    instance('go', linked('gui', '/a.gui')),
    { '/a.gui': 'nodes { id: "a" type: TYPE_TEMPLATE template: "/a.gui" }' },
    /Templates contain each other/,
  ],
])('%s that nest without end are refused', async (_, collection, files, message) => {
  expect((await importDefold(collection, files)).notes).toEqual([expect.stringMatching(message)]);
});

test('a path stays inside the project', async () => {
  const { made } = await importDefold(instance('go', linked('a', '/../../a.script')), { '/a.script': '' });
  expect(Object.keys(made).sort()).toEqual(['/a.script.lua', '/diorama.json', '/main.scene.json']);
});

test.each(Object.keys(DEFOLD_SAMPLE))('damage to %s never crashes the importer', async (path) => {
  for (let seed = 1; seed <= 25; seed++) {
    const { notes, made, check } = await importDefold('', {
      ...DEFOLD_SAMPLE,
      [path]: mutated(DEFOLD_SAMPLE[path], seed),
    });
    expect([...notes, ...check()].join('\n'), `seed ${seed}`).not.toMatch(CRASH);
    expect(Object.keys(made).length + notes.length, `seed ${seed}`).toBeGreaterThan(0);
  }
});
