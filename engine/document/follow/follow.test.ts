import { describe, expect, test } from 'vitest';
import { createProject, MAIN } from '../../testing/projects';
import { formatFile } from '../io/project-file';
import { writeObject } from '../io/scene-format';
import { worldMatrixAt } from '../model/expansion';

const [ENEMY, SQUAD, ASSETS] = ['/enemy.prefab.json', '/squad.prefab.json', '/diorama.json'];
const PICTURE = new Uint8Array([1]);

function editing(objects, files = {}) {
  const { project, index, readAsset } = createProject(objects, files);
  const run = (document, ...commands) => {
    const outcome = project.execute(commands, { document });
    expect(outcome.problem).toBeUndefined();
    return outcome.warnings.map(({ message }) => message);
  };
  const json = (path = MAIN) => JSON.parse(formatFile(project.files.get(path)));
  const values = (id, path = MAIN) => index.scene(path).byId(id).components[0].values;
  const place = (id) => {
    const scene = index.scene(MAIN);
    return [...worldMatrixAt(project, MAIN, scene.scene, scene.byId(id).address)].slice(9, 11);
  };
  const move = async (file, to) => {
    await project.hold([file], readAsset);
    return run(ASSETS, { op: 'moveFile', file, to });
  };
  const problems = () => index.problems().map(({ message }) => message);
  return { project, index, run, json, values, place, move, problems, text: (path) => project.files.get(path).text };
}

const label = (text) => [{ id: 'l', type: 'label', text }];
const animating = (track) => [
  { id: 'a', type: 'animator', clips: [{ tracks: [{ keys: [{ value: [1, 1, 1, 1] }], ...track }] }] },
];

describe('overrides', () => {
  const enemy = {
    objects: [
      { id: 'head', position: [0, 20, 0], components: label('head') },
      { id: 'gun', components: label('gun') },
    ],
  };
  const instance = {
    id: 'e',
    prefab: ENEMY,
    overrides: { head: { position: [5, 25, 0] }, 'head#l': { text: 'mine' } },
  };
  const hat = { id: 'hat', parent: 'e', under: 'head', position: [0, 8, 0] };

  test('hold when an instance is unpacked inside its prefab', () => {
    const { run, values, problems } = editing(
      [{ id: 'squad', prefab: SQUAD, overrides: { 'enemy3/gun#l': { text: 'mine' } } }],
      {
        [ENEMY]: enemy,
        [SQUAD]: { objects: [{ id: 'gun' }, { id: 'enemy3', prefab: ENEMY }] },
      },
    );
    run(SQUAD, { op: 'unpack', object: 'enemy3' });
    expect([values('/squad/gun2').text, problems()]).toEqual(['mine', []]);
  });

  test('are not brought back by an undo of Unpack once the prefab has other objects', () => {
    const { run, project, values } = editing(
      [{ id: 'squad', prefab: SQUAD, overrides: { 'e/gun#l': { text: 'mine' } } }],
      {
        [ENEMY]: enemy,
        [SQUAD]: { objects: [{ id: 'e', prefab: ENEMY }] },
      },
    );
    run(SQUAD, { op: 'unpack', object: 'e' });
    run(ENEMY, { op: 'makePrefab', objects: ['gun'], prefab: '/arms.prefab.json' });
    expect(project.undo(SQUAD).problem.message).toContain(`${ENEMY}, which has changed since`);
    project.undo(ENEMY);
    project.undo(SQUAD);
    expect(values('/squad/e/gun').text).toBe('mine');
  });

  test('and what hangs in an instance stay put when part of the prefab becomes a prefab, and when the instance is unpacked', () => {
    const { run, values, place, problems } = editing([instance, hat], { [ENEMY]: enemy });
    run(ENEMY, { op: 'makePrefab', objects: ['head'], prefab: '/skull.prefab.json' });
    expect([values('/e/skull/head').text, place('/e/skull/head'), place('/hat')]).toEqual(['mine', [5, 25], [5, 33]]);
    run(MAIN, { op: 'unpack', object: 'e' });
    expect([values('/skull/head').text, place('/hat'), problems()]).toEqual(['mine', [5, 33], []]);
  });

  test('hold when their object is renamed, cut and pasted', () => {
    const { run, values, index, problems } = editing([instance, hat], { [ENEMY]: enemy });
    run(ENEMY, { op: 'rename', object: 'head', to: 'skull' });
    const { scene } = index.scene(ENEMY);
    const cut = writeObject(scene, scene.byId('skull'));
    run(ENEMY, { op: 'removeObject', object: 'skull' });
    run(ENEMY, { op: 'addObjects', objects: [cut] });
    expect([values('/e/skull').text, problems()]).toEqual(['mine', []]);
  });

  test('hold when the naming of a new object is undone and redone', () => {
    const { run, values, project, problems } = editing([{ id: 'e', prefab: ENEMY }], { [ENEMY]: enemy });
    run(ENEMY, { op: 'addObjects', objects: [{ id: 'object', components: label('') }] });
    run(ENEMY, { op: 'rename', object: 'object', to: 'tail' });
    run(MAIN, { op: 'set', object: 'e/tail', component: 'l', field: 'text', value: 'mine' });
    project.undo(ENEMY);
    expect([values('/e/object').text, problems()]).toEqual(['mine', []]);
    project.undo(MAIN);
    project.redo(ENEMY);
    project.redo(MAIN);
    expect([values('/e/tail').text, problems()]).toEqual(['mine', []]);
  });
});

describe('tracks', () => {
  test('keep their path in the world when their object gets another parent', () => {
    const keys = [{ value: [0, 0, 0] }, { time: 1, value: [100, 0, 0] }];
    const { run, values } = editing([
      { id: 'cart', position: [300, 0, 0] },
      { id: 'ball', components: animating({ keys }) },
    ]);
    expect(run(MAIN, { op: 'reparent', object: 'ball', parent: 'cart' })).toEqual([]);
    expect(values('/ball').clips[0].tracks[0].keys.map(({ value }) => value[0])).toEqual([-300, -200]);
  });

  test('of one axis under a turned parent cannot be converted, and say so', () => {
    const track = { field: 'position[0]', keys: [{ value: 5 }] };
    const { run } = editing([
      { id: 'cart', rotation: 30 },
      { id: 'ball', components: animating(track) },
    ]);
    expect(run(MAIN, { op: 'reparent', object: 'ball', parent: 'cart' })).toEqual([
      expect.stringContaining('could not be converted'),
    ]);
  });

  test('in an override and in a shared file follow a renamed component', () => {
    const [{ clips }] = animating({ component: 'l', field: 'color' });
    const { run, values, json, problems } = editing([{ id: 'e', prefab: ENEMY, overrides: { 'head#a': { clips } } }], {
      '/blink.animator.json': { clips },
      [ENEMY]: {
        objects: [
          { id: 'head', components: [{ id: 'a', type: 'animator' }, ...label('')] },
          { id: 'eye', components: [{ id: 'a', file: '/blink.animator.json' }, ...label('')] },
        ],
      },
    });
    run(ENEMY, ...['head', 'eye'].map((object) => ({ op: 'rename', object, component: 'l', to: 'name' })));
    const components = [values('/e/head'), json('/blink.animator.json')].map(
      (each) => each.clips[0].tracks[0].component,
    );
    expect([components, problems()]).toEqual([['name', 'name'], []]);
  });
});

test("a script's address keeps its object through Make Prefab, or is pointed out where it cannot", () => {
  const objects = [{ id: 'goal' }, { id: 'guard', components: [{ id: 's', file: '/guard.lua', watches: 'goal' }] }];
  const { run, values } = editing(objects, { '/guard.lua': 'go.property("watches", msg.url())', [ENEMY]: { objects } });
  expect(run(MAIN, { op: 'makePrefab', objects: ['guard'], prefab: '/post.prefab.json' })).toEqual([]);
  expect(values('/post/guard').watches).toBe('/goal');
  expect(run(ENEMY, { op: 'makePrefab', objects: ['guard'], prefab: '/tower.prefab.json' })).toEqual([
    expect.stringContaining('names "goal", which it cannot reach'),
  ]);
});

describe('files', () => {
  test('a deletion that is undone after a rename comes back with the new path, and needs saving', async () => {
    const { run, values, move, project } = editing(
      [{ id: 'tree', components: [{ id: 's', type: 'sprite', image: '/green.png' }] }],
      { '/green.png': PICTURE },
    );
    run(MAIN, { op: 'removeObject', object: 'tree' });
    await move('/green.png', '/leaves.png');
    project.undo(MAIN);
    expect([values('/tree').image, project.isDirty(MAIN)]).toEqual(['/leaves.png', true]);
  });

  test('require and import lines are rewritten, whichever end moves', async () => {
    const { move, text, problems } = editing([], {
      '/a.lua': 'local m = require("lib.math2")',
      '/lib/math2.lua': 'return {}',
      '/src/a.ts': "import { x } from '../lib/x';\nexport const y = x;",
      '/lib/x.ts': 'export const x = 1;',
    });
    expect([...(await move('/lib/', '/shared/code/')), ...(await move('/src/a.ts', '/a.ts'))]).toEqual([]);
    expect([text('/a.lua'), text('/a.ts').split('\n')[0], problems()]).toEqual([
      'local m = require("shared.code.math2")',
      "import { x } from './shared/code/x';",
      [],
    ]);
  });

  test('the copy of a level has a map of its own, and shares its other files until they are made unique', () => {
    const components = [
      { id: 'm', file: '/one.tilemap.json' },
      { id: 'p', file: '/smoke.particles.json' },
    ];
    const { run, json, index } = editing([{ id: 'map', components }], {
      '/one.tilemap.json': {},
      '/smoke.particles.json': {},
    });
    const COPY = '/two.scene.json';
    run(ASSETS, { op: 'duplicateFile', file: MAIN, to: COPY });
    run(COPY, { op: 'set', object: 'map', component: 'm', field: 'layers[0].z', value: 3 });
    expect(json('/one.tilemap.json')).toEqual({ format: 1 });
    const files = () => json(COPY).objects[0].components.map(({ file }) => file);
    expect(files()).toEqual(['/one2.tilemap.json', '/smoke.particles.json']);
    run(COPY, { op: 'makeUnique', object: 'map', component: 'p' });
    expect([files()[1], index.scene(MAIN).byId('/map').components[1].record.file]).toEqual([
      '/smoke2.particles.json',
      '/smoke.particles.json',
    ]);
  });
});

describe('names', () => {
  const ATLAS = '/hero.atlas.json';
  const sprite = (id, animation) => ({ id, components: [{ id: 's', type: 'sprite', atlas: ATLAS, animation }] });
  const start = () =>
    editing([sprite('still', 'hero_2'), sprite('moving', 'walk')], {
      '/hero.png': PICTURE,
      [ATLAS]: {
        sheets: [{ image: '/hero.png', columns: 2 }],
        animations: [{ name: 'walk', frames: ['hero_1', 'hero_2'] }],
      },
      '/closed.scene.json': { objects: [sprite('other', 'walk')] },
      '/hero.lua': 'sprite.play_flipbook("#s", hash("walk"))\nprint("walk")',
    });

  test("frames follow their sheet's picture and its name", async () => {
    const { move, run, json, values, problems } = start();
    await move('/hero.png', '/knight.png');
    expect([json(ATLAS).animations[0].frames, values('/still').animation]).toEqual([
      ['knight_1', 'knight_2'],
      'knight_2',
    ]);
    run(ATLAS, { op: 'setData', file: ATLAS, field: 'sheets[0].name', value: 'k' });
    expect([json(ATLAS).animations[0].frames, values('/still').animation, problems()]).toEqual([
      ['k_1', 'k_2'],
      'k_2',
      [],
    ]);
  });

  test('an animation is followed into closed scenes and the calls that play it, and one undo takes it all back', () => {
    const { run, values, text, project } = start();
    run(ATLAS, { op: 'setData', file: ATLAS, field: 'animations[0].name', value: 'run' });
    expect([values('/moving').animation, values('/other', '/closed.scene.json').animation, text('/hero.lua')]).toEqual([
      'run',
      'run',
      'sprite.play_flipbook("#s", hash("run"))\nprint("walk")',
    ]);
    project.undo(ATLAS);
    expect(project.dirtyPaths()).toEqual([]);
  });

  test('a clip is followed by its animator, its instances and the calls that play it', () => {
    const components = [{ id: 'a', type: 'animator', clip: 'idle', clips: [{ name: 'idle' }, { name: 'hop' }] }];
    const { run, values, text, problems } = editing(
      [{ id: 'e', prefab: ENEMY, overrides: { 'head#a': { clip: 'hop' } } }],
      {
        [ENEMY]: { objects: [{ id: 'head', components }] },
        '/e.lua': 'animator.play("#a", "hop")',
      },
    );
    run(
      ENEMY,
      ...['rest', 'jump'].map((value, i) => ({
        op: 'set',
        object: 'head',
        component: 'a',
        field: `clips[${i}].name`,
        value,
      })),
    );
    expect([values('/head', ENEMY).clip, values('/e/head').clip, text('/e.lua'), problems()]).toEqual([
      'rest',
      'jump',
      'animator.play("#a", "jump")',
      [],
    ]);
  });

  test('tile layers and input actions are followed into scripts of both languages', () => {
    const INPUT = '/game.bindings.json';
    const { run, text } = editing(
      [{ id: 'map', components: [{ id: 'm', type: 'tileMap', layers: [{ id: 'ground' }] }] }],
      {
        [INPUT]: { bindings: [{ input: 'Space', action: 'jump' }] },
        '/a.lua':
          'function on_input(self, action_id)\n  if action_id == hash("jump") then tilemap.set_tile("#m", "ground", 1, 1, 2) end\nend',
        '/a.ts': "import { input } from 'diorama';\nexport const isUp = () => input.isDown('jump');",
      },
    );
    run(MAIN, { op: 'set', object: 'map', component: 'm', field: 'layers[0].id', value: 'floor' });
    run(INPUT, { op: 'setData', file: INPUT, field: 'bindings[0].action', value: 'leap' });
    expect(text('/a.lua')).toContain('hash("leap") then tilemap.set_tile("#m", "floor"');
    expect(text('/a.ts')).toContain("isDown('leap')");
  });

  test('actions and pictures are followed into the markup of texts and string tables', () => {
    const [INPUT, TABLE] = ['/game.bindings.json', '/a.strings.csv'];
    const label = { id: 'label', type: 'label', markup: true, text: 'jump: [action=jump] [action=jumps]' };
    const { run, text, values } = editing([{ id: 'sign', components: [label] }], {
      [INPUT]: { bindings: [{ trigger: 'Space', action: 'jump' }] },
      [TABLE]: 'key,en,#notes\nhint,[action=jump][img]/a.atlas.json#x[/img],[action=jump]\naction.jump,Jump\n',
      '/a.atlas.json': {},
    });
    const rename = (value: string) => run(INPUT, { op: 'setData', file: INPUT, field: 'bindings[0].action', value });
    rename('leap high');
    expect(values('/sign').text).toContain('[action="leap high"]');
    rename('leap');
    run(MAIN, { op: 'moveFile', file: '/a.atlas.json', to: '/b.atlas.json' });
    expect(values('/sign').text).toBe('jump: [action=leap] [action=jumps]');
    expect(text(TABLE)).toContain('hint,[action=leap][img]/b.atlas.json#x[/img],[action=jump]');
    expect(text(TABLE)).toContain('action.leap,Jump');
  });
});
