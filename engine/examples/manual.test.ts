import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SKELETON, spineArm, spineFiles } from '../testing/extensions';
import { atlasFiles, flipbook } from '../testing/flipbooks';
import { packGlb, stripModel } from '../testing/gltf';
import { scripted, startLua } from '../testing/lua';
import { sampleNamed, samplesIn } from '../testing/manual';
import { createProject, MAIN, startGame } from '../testing/projects';
import { BOX_RIV } from '../testing/riv';
import { toneWav } from '../testing/sounds';
import { box, startGui } from '../testing/widgets';
import type { Game } from '../world/game';

/** Their own tests run these pages' samples: the tutorial's, the package's, the extension's, the typings' and the imports'. */
const TESTED_ELSEWHERE = ['tutorial', 'install', 'extensions', 'typescript', 'async', 'packages', 'tools', 'fields'];

const SAMPLES = new Map(
  samplesIn('lua', 'json', 'ts')
    .filter(({ page }) => !TESTED_ELSEWHERE.includes(page))
    .map(({ name, code }) => [name, code]),
);

const PICTURE = readFileSync(join(import.meta.dirname, '../../examples/hillside/art/ball.png'));
const file = (values) => ({ format: 1, ...values });
const part = (type, values = {}, id = type) => ({ id, type, ...values });
const pictures = (...paths) => Object.fromEntries(paths.map((path) => [path, PICTURE]));
const ATLAS_ART = pictures('/art/idle.png', '/art/run.png', '/art/all.png');
const RIPPLE = {
  '/ripple.material.json': SAMPLES.get('materials.json.0'),
  '/ripple.frag': sampleNamed('materials.glsl.0'),
  ...pictures('/noise.png'),
};
const CAVE = {
  '/a.tilemap.json': SAMPLES.get('tile-maps.json.0'),
  '/art/cave.tileset.json': file({ image: '/art/run.png', tileSize: [4, 4] }),
  '/art/props.tileset.json': file({ image: '/art/run.png' }),
  ...ATLAS_ART,
};

function runner() {
  const { json, binary } = stripModel();
  const animations = ['Run', 'Walk'].map((name, i) => ({ ...json.animations[i], name }));
  return packGlb({ ...json, animations, nodes: json.nodes.with(1, { ...json.nodes[1], name: 'hand' }) }, binary);
}

const isTypeScript = (code: string): boolean => code.includes("from 'diorama'");

/** Plays the sample on `/hero`. A Lua sample with no lifecycle function, or only calls, is the body of `init`. */
const onHero =
  (stage: Parameters<typeof startLua>[1] = {}) =>
  (code: string) => {
    const { components, objects = [], files } = stage;
    if (isTypeScript(code))
      return startGame([scripted('hero', '/hero.ts', components), ...objects], { '/hero.ts': code, ...files });
    return startLua(/^(function |go\.property)/m.test(code) ? code : `function init(self)\n${code}\nend`, stage);
  };
/** Plays the sample on `/hero`, sends it this input, and expects it to have printed this line. */
const printing =
  (line: string, events: Parameters<Game['step']>[0] = [], stage = {}) =>
  async (code: string) => {
    const started = await onHero(stage)(code);
    started.game.step(events);
    started.step(30);
    expect(started.log).toContain(line);
    return started;
  };
const rendering = (code) =>
  startGame([], { ...RIPPLE, '/a.render.lua': code, '/diorama.json': file({ renderScript: '/a.render.lua' }) });
const asFile =
  (path, files = {}, components = []) =>
  (code) =>
    startGame([{ id: 'a', components }], { ...files, [path]: code });
const spawning = (type, id, objects) => ({
  components: [part(type, { prototype: '/a.prefab.json' }, id)],
  files: { '/a.prefab.json': file({ objects }), '/unit.lua': 'go.property("power", 1) go.property("health", 1)' },
});
const SQUAD = spawning('collectionFactory', 'squad', [scripted('leader', '/unit.lua')]);
/** `/hero` is a trigger, and `/other`, of this collision group, falls through it. */
const touchedBy = (group: string, ...components: object[]) => ({
  components: [part('collisionObject', { bodyType: 'trigger' }), ...components],
  objects: [{ id: 'other', position: [0, 80], components: [part('collisionObject', { group })] }],
});
const loadingLevel = async (code) => {
  const path = '/loader.ts';
  const components = [
    { id: 'loader', file: path },
    part('label', {}, 'status'),
    part('collectionProxy', { collection: '/level.scene.json' }, 'level'),
  ];
  const started = await asFile(path, { '/level.scene.json': file({}) }, components)(code);
  expect(started.game.worlds[1].state.enabled).toBe(true);
  return started;
};
const hud = (script) => ({ '/hud.ts': script, '/a.gui.json': SAMPLES.get('gui.json.0') });
const HUD = [{ id: 'hud', file: '/a.gui.json' }];

const MOVES = atlasFiles(['idle', 'walk', 'swing'].map((name) => ({ name })));
const WITH_MACHINE = [flipbook(), { id: 'machine', file: '/a.stateMachine.json' }];

/** The game that each sample supposes. */
const STAGES = {
  'animator.ts.0': onHero({
    components: [
      part('animator', { clips: [{ name: 'open', duration: 0.5, events: [{ time: 0.1, name: 'creak' }] }] }),
      part('sound', { sound: '/a.wav' }, 'creak'),
    ],
    files: { '/a.wav': toneWav(0.1) },
  }),
  'characters.ts.0': onHero({
    components: [part('collisionObject', { bodyType: 'kinematic' }), part('characterMover', {}, 'mover')],
  }),
  'cameras.ts.0': onHero({ objects: ['camera', 'closeUp'].map((id) => ({ id, components: [part('camera')] })) }),
  'cli.json.0'(code) {
    const objects = [
      { id: 'ship', components: [part('sprite', {}, 'body')] },
      { id: 'name', parent: 'ship' },
    ];
    expect(createProject(objects).project.execute(JSON.parse(code), { document: MAIN }).ok).toBe(true);
    return startGame(objects);
  },
  'cli.json.1': asFile('/a.replay.json'),
  'saves.ts.0': onHero(),
  'saves.ts.1': onHero(),
  'saves.ts.2': onHero(),
  'effects.ts.0': onHero({ objects: [{ id: 'camera', components: [part('camera'), part('vignette')] }] }),
  'effects.ts.1': onHero({ components: [part('sprite')] }),
  'factories.ts.0': onHero(spawning('factory', 'gun', [scripted('shot', '/unit.lua')])),
  'factories.ts.1': onHero(SQUAD),
  'factories.lua.0': onHero(SQUAD),
  'factories.ts.2': loadingLevel,
  'files.json.0': asFile(MAIN, {
    ...pictures('/art/ship.png'),
    '/trail.particles.json': file({}),
    '/enemy.prefab.json': file({ objects: [{ id: 'head', components: [part('sprite', {}, 'face')] }] }),
  }),
  'game-flow.ts.0': onHero({ files: { '/cave.scene.json': file({ objects: [{ id: 'hero' }, { id: 'gate' }] }) } }),
  'game-flow.ts.2': onHero(),
  'game-flow.ts.1': asFile('/a.ts', {}, [{ id: 'code', file: '/a.ts' }]),
  'gui.json.0': asFile('/a.gui.json', hud(sampleNamed('gui.ts.0')), HUD),
  'gui.ts.0': (code) =>
    startLua('function init() msg.post("#hud", "score", { value = 3 }) end', { components: HUD, files: hud(code) }),
  async 'gui.ts.1'(code) {
    const started = await startLua('', { components: HUD, files: hud(code) });
    started.game.step([{ pointer: [960, 680] }, { down: 'MouseLeft' }]);
    return started;
  },
  async 'widgets.ts.0'(code) {
    const run = await startGui(
      [
        box('difficulty', {}, [200, 50], { guiSlider: { focused: true, max: 3, step: 1, value: 2 } }),
        { id: 'code', components: [{ id: 'ts', file: '/menu.ts' }] },
      ],
      { files: { '/menu.ts': code } },
    );
    run.press('ArrowLeft');
    expect(run.game.state.resources.get('store').get('lives')).toBe(5);
    return run;
  },
  async 'widgets.ts.1'(code) {
    const list = box('list', { position: [500, 400] }, [400, 300], { guiList: {} });
    const script = { id: 'code', components: [{ id: 'ts', file: '/list.ts' }] };
    const run = await startGui([list, box('row', { parent: 'list' }, [9, 50], { guiButton: {} }), script], {
      files: { '/list.ts': code },
    });
    run.click(run.point(run.all('row')[3]));
    expect(run.log).toContain('Leave');
    return run;
  },
  'defold.lua.0': (code) =>
    startLua('function init() admob.show_banner() end', {
      files: {
        '/native/admob.lua': code,
        '/diorama.json': { format: 2, luaGlobals: [{ name: 'admob', file: '/native/admob.lua' }] },
      },
    }),
  'import.ts.0': onHero({ components: [part('metadata', { class: 'Door', values: { locked: true } })] }),
  'input.ts.0': printing('jump', [{ down: 'Space' }]),
  'input.ts.1': printing('Clicked at 960, 400', [{ pointer: [960, 680] }, { down: 'MouseLeft' }]),
  'input.ts.2': printing('KeyJ', [{ down: 'KeyJ' }]),
  'input.json.0': asFile('/a.bindings.json'),
  'large-games.ts.0': loadingLevel,
  'lights.ts.0': onHero({ components: [part('light', {}, 'lamp')] }),
  'debugging.ts.0': onHero(),
  'lua.lua.0': onHero(),
  'lua.lua.1': onHero(touchedBy('enemy')),
  'lua.lua.2': onHero({ components: [part('sprite')] }),
  'lua.lua.3': onHero({ files: pictures('/art/bat.png') }),
  'materials.json.0': asFile('/ripple.material.json', RIPPLE, [part('sprite', { material: '/ripple.material.json' })]),
  'materials.lua.0': rendering,
  'meshes.json.0': asFile('/a.buffer.json', {}, [part('mesh', { vertices: '/a.buffer.json' })]),
  'meshes.ts.0': onHero({ components: [part('mesh')] }),
  'meshes.lua.0': onHero({ components: [part('mesh')] }),
  'meshes.lua.1': onHero({ files: { '/hurt.material.json': file({}) } }),
  'models.ts.0': onHero({
    components: [part('model', { mesh: '/a.glb' })],
    objects: [{ id: 'sword' }],
    files: { '/a.glb': runner() },
  }),
  'particles.json.0': asFile('/a.particles.json', {}, [{ id: 'fx', file: '/a.particles.json' }]),
  'particles.json.1': (code) =>
    onHero({ components: [part('particleFx', { emitters: [{ sizeOverLifetime: JSON.parse(code) }] })] })(''),
  'particles.ts.0': onHero(touchedBy('shot', part('particleFx', { autoplay: false, emitters: [{}] }, 'sparks'))),
  async 'physics.ts.0'(code) {
    const started = await onHero(touchedBy('hero'))(code);
    started.step(30);
    expect(started.game.state.resources.get('store').get('coins')).toBe(1);
    return started;
  },
  'physics.ts.1': onHero({
    objects: [{ id: 'bat', position: [0, -90], components: [part('collisionObject', { group: 'enemy' })] }],
  }),
  'replays.json.0': asFile('/a.replay.json'),
  'rive-and-spine.ts.0': onHero({
    components: [part('rive', { scene: '/a.riv' })],
    files: { '/a.riv': BOX_RIV, '/diorama.json': file({ rive: true }) },
  }),
  'rive-and-spine.ts.1': onHero({
    components: [spineArm()],
    files: {
      ...spineFiles(PICTURE),
      '/art/arm.json': { ...SKELETON, animations: { jump: SKELETON.animations.raise, run: SKELETON.animations.reach } },
      '/diorama.json': file({ spineRuntime: '/spine-core.min.js' }),
    },
  }),
  'sprites.ts.1': onHero({
    components: [flipbook()],
    files: atlasFiles([{ events: [{ name: 'step', frame: 'cell_2' }] }]),
  }),
  'navigation.ts.0': onHero({ components: [part('navigationAgent', {}, 'agent'), part('navigation')] }),
  'paths.ts.0': onHero({ objects: [{ id: 'rail', components: [part('path')] }] }),
  'navigation.ts.1': onHero({ components: [part('navigation')] }),
  'state-machines.json.0': asFile('/a.stateMachine.json', MOVES, WITH_MACHINE),
  'state-machines.ts.0': onHero({
    components: WITH_MACHINE,
    files: { ...MOVES, '/a.stateMachine.json': SAMPLES.get('state-machines.json.0') },
  }),
  'sound.ts.0': printing('It has ended', [{ down: 'Space' }], {
    components: [part('sound', { sound: '/a.wav' })],
    files: { '/a.wav': toneWav(0.1) },
  }),
  'languages.ts.0': onHero({
    components: [part('label')],
    files: { '/a.strings.csv': sampleNamed('languages.csv.0') },
  }),
  'data-tables.ts.0': asFile('/a.ts', { '/items.table.csv': sampleNamed('data-tables.csv.0') }, [
    { id: 'code', file: '/a.ts' },
  ]),
  'sprites.json.0': asFile('/a.atlas.json', ATLAS_ART, [part('sprite', { atlas: '/a.atlas.json', animation: 'run' })]),
  'sprites.ts.0': onHero({
    components: [part('sprite', { atlas: '/a.atlas.json', animation: 'idle' })],
    files: {
      ...ATLAS_ART,
      '/a.atlas.json': file({ images: ['/art/idle.png'], animations: [{ name: 'boom', frames: ['idle'] }] }),
    },
  }),
  'text.ts.0': onHero({ components: [part('label', { markup: true })], files: pictures('/art/coin.png') }),
  'text.ts.1': onHero({ components: [part('label', { revealSpeed: 30 })] }),
  'tile-maps.json.0': asFile('/a.tilemap.json', CAVE, [{ id: 'map', file: '/a.tilemap.json' }]),
  'tile-maps.ts.0': onHero({ components: [{ id: 'map', file: '/a.tilemap.json' }], files: CAVE }),
};

test('every sample of the manual has a stage here', () => {
  expect(Object.keys(STAGES).sort()).toEqual([...SAMPLES.keys()].sort());
});

test.each([...SAMPLES])('the sample %s runs without a problem', async (name, code) => {
  const { game, step, problems, index } = await STAGES[name](code);
  game.step([{ down: 'Space' }, { down: 'ArrowRight' }]);
  step(90);
  expect([...index.problems(), ...problems]).toEqual([]);
});

test('the line of markup in the manual has no fault', () => {
  const label = part('label', { markup: true, text: sampleNamed('text.text.0') });
  expect(createProject([{ id: 'sign', components: [label] }]).index.problems()).toEqual([]);
});
