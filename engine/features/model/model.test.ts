import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readModel } from '../../assets/gltf/read';
import { sampleFile } from '../../testing/data';
import { packGlb, stripModel } from '../../testing/gltf';
import { printed, scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { boxesOf, deform, verticesFor } from './deform';
import { postureOf } from './pose';

const { json, binary, glb } = stripModel();
const strip = (more = {}) => ({
  components: [{ id: 'model', type: 'model', mesh: '/strip.glb', ...more }],
  files: { '/strip.glb': glb },
});
const read = (bytes) => readModel('/a.glb', bytes, () => undefined);
const rounded = (numbers) => Array.from(numbers, (number: number) => Math.round(number * 100) / 100 + 0);
const tipOf = (world) => rounded(world.transforms.position(world.find('/hero/model/tip')));

function verticesAt(model, name, time) {
  const posture = postureOf(model, [{ clip: model.clips.get(name), time, share: 1 }]);
  const index = model.nodes.findIndex(({ primitives }) => primitives.length > 0);
  const out = verticesFor(model.nodes[index].primitives[0]);
  deform(model.nodes[index], model.nodes[index].primitives[0], posture.weights[index], posture, out);
  return rounded(out.position);
}

test('vertices follow their bones and morph targets', () => {
  expect(verticesAt(read(glb), 'slide', 0.25)).toEqual([-10, 0, 0, 10, 0, 0, 15, 100, 0, 35, 100, 0]);
  expect(verticesAt(read(glb), 'swing', 1)).toEqual([0, -10, 0, 0, 10, 0, -100, -10, 0, -100, 10, 0]);
  expect(verticesAt(read(glb), 'widen', 0.5).slice(0, 3)).toEqual([-20, 0, 0]);
});

test('step and cubic keys are followed', () => {
  const { channels } = read(glb).clips.get('slide')!;
  const xAt = (change) =>
    postureOf(read(glb), [{ clip: { duration: 1, channels: [{ ...channels[0], ...change }] }, time: 0.25, share: 1 }])
      .matrices[2][9];
  expect(xAt({ interpolation: 'step' })).toBe(0);
  // Hermite at a quarter: 0.140625 of the first tangent, 0.15625 of the second value.
  const values = Float32Array.of(0, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 0, 32, 0, 0, 0, 0, 0);
  expect(xAt({ interpolation: 'cubic', values })).toBe(14);
});

test('an animation that plays once is done in its sixtieth step, by message or by callback', async () => {
  const play = (last) => `function init() model.play_anim("#model", "swing", go.PLAYBACK_ONCE_FORWARD${last}) end
    function on_message(self, id, message) print(id, message.animation_id, message.playback) end`;
  for (const last of ['', ', nil, function(self, id, message) print(id, message.animation_id, message.playback) end']) {
    const { step, log } = await startLua(play(last), strip());
    step(59);
    expect(log).toEqual([]);
    step(1);
    expect(log).toEqual(['hash: [model_animation_done]\thash: [swing]\t1']);
    step(120);
    expect(log).toHaveLength(1);
  }
});

test.each([
  ['ONCE_BACKWARD', '{}', 15, 75],
  ['LOOP_FORWARD', '{ playback_rate = 2 }', 45, 50],
  ['LOOP_PINGPONG', '{}', 75, 75],
  ['ONCE_FORWARD', '{ offset = 0.5 }', 6, 60],
  ['NONE', '{ offset = 0.3 }', 20, 30],
])('%s with %s moves a bone', async (playback, options, steps, x) => {
  const { step, world } = await startLua(
    `function init() model.play_anim("#model", "slide", go.PLAYBACK_${playback}, ${options}) model.get_go("#model", "tip") end`,
    strip(),
  );
  step(steps);
  expect(tipOf(world)).toEqual([x, 100, 0]);
});

test('a blend moves from the old pose to the new, and resumes from a snapshot', async () => {
  const source = `function init()
    model.play_anim("#model", "slide", go.PLAYBACK_NONE, { offset = 1 })
    model.play_anim("#model", "widen", go.PLAYBACK_LOOP_FORWARD, { blend_duration = 0.5 })
    model.get_go("#model", "tip")
  end`;
  const { game, step, world } = await startLua(source, strip());
  step(6);
  expect(tipOf(world)).toEqual([80, 100, 0]);
  const snapshot = takeSnapshot(game);
  step(40);
  const straight = hashGame(game);
  expect(tipOf(world)).toEqual([0, 100, 0]);
  restoreSnapshot(game, snapshot);
  step(40);
  expect(hashGame(game)).toBe(straight);
});

test('a disabled or cancelled model stands still', async () => {
  for (const stop of ['msg.post("#model", "disable")', 'model.cancel("#model")']) {
    const { step, world } = await startLua(
      `function init() model.get_go("#model", "tip") ${stop} end`,
      strip({ animation: 'slide', offset: 0.5 }),
    );
    step(10);
    expect(tipOf(world)).toEqual([50, 100, 0]);
  }
});

test('scripts read and set its cursor, meshes, weights and box', async () => {
  const lines = await printed(
    `go.set("#model", "cursor", 0.25) print(go.get("#model", "animation"), go.get("#model", "cursor"), model.get_blend_weights("#model")[1])
    model.set_blend_weights("#model", { 0.75 }) print(model.get_blend_weights("#model")[1])
    model.set_mesh_enabled("#model", "strip", false) print(model.get_mesh_enabled("#model", "body"))
    print(model.get_aabb("#model").max, model.get_mesh_aabb("#model")[hash("body")].min.x)
    print(pcall(model.play_anim, "#model", "swign", go.PLAYBACK_NONE))`,
    strip({ animation: 'widen' }),
  );
  expect(lines.slice(0, 4)).toEqual(['hash: [widen] 0.25 0.25', '0.75', 'false', 'vmath.vector3(10, 100, 0) -10']);
  expect(lines[4]).toMatch(/has no animation "swign".*"swing"/);
});

test('TypeScript plays a model too', async () => {
  const source = `import { defineScript, go, model } from 'diorama';
    export default defineScript({ init() {
      console.log(model.getMeshAabb('#model').body.max.y);
      model.playAnim('#model', 'swing', go.PLAYBACK_ONCE_FORWARD, { playbackRate: 4 }, (name) => console.log(name));
    } });`;
  const { step, log, problems } = await startGame([scripted('hero', '/a.ts', strip().components)], {
    ...strip().files,
    '/a.ts': source,
  });
  step(15);
  expect([...problems, ...log]).toEqual(['100', 'model_animation_done']);
});

test('a .gltf brings its buffer and pictures along, and lends its animations to another model', async () => {
  const files = {
    '/art/moves.gltf': { ...json, buffers: [{ uri: '../data/my%20moves.bin' }], images: [{ uri: 'skin.png' }] },
    '/data/my moves.bin': binary,
    '/art/skin.png': new Uint8Array(1),
    '/strip.glb': packGlb({ ...json, animations: [] }, binary),
  };
  const { game, step, world } = await startLua('function init() model.get_go("#model", "tip") end', {
    ...strip({ animation: 'slide', animationFiles: ['/art/moves.gltf'] }),
    files,
  });
  expect(Object.keys(game.bundle.manifest).sort()).toEqual(Object.keys(files).sort());
  step(30);
  expect(tipOf(world)).toEqual([50, 100, 0]);
});

test.each([
  [glb.subarray(0, 200), 'cut short'],
  [new Uint8Array(0), 'not a glTF model'],
  [
    packGlb({ ...json, extensionsRequired: ['KHR_draco_mesh_compression'] }, binary),
    'needs KHR_draco_mesh_compression',
  ],
  [packGlb({ ...json, buffers: [{ uri: 'gone.bin' }] }, binary), 'needs /gone.bin'],
  [packGlb({ ...json, buffers: [{ uri: 'https://example.com/a.bin' }] }, binary), 'outside the project'],
  [packGlb({ ...json, nodes: [{ children: [1] }, { children: [0] }] }, binary), 'contains itself'],
])('a broken model names itself and the cause once, and the game goes on (%#)', async (bytes, cause) => {
  const { step, problems, game } = await startLua('', {
    ...strip({ animation: 'swing' }),
    files: { '/strip.glb': bytes },
  });
  step(3);
  expect(problems).toEqual([expect.stringMatching(new RegExp(`/strip.glb cannot be loaded.*${cause}`))]);
  expect(game.state.frame).toBe(3);
});

test('any damage gives a sentence, or a model that can be posed', () => {
  const holdersIn = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...holdersIn(value[key])])
      : [];
  const junk = fc.constantFrom(null, -1, 0, 1, 7, 1.5, 1e9, 'x', [], {}, undefined);
  const property = fc.property(fc.nat(), junk, (place, value) => {
    const copy = structuredClone(json);
    const holders = holdersIn(copy);
    const [holder, key] = holders[place % holders.length];
    holder[key] = value;
    let model;
    try {
      model = read(packGlb(copy, binary));
    } catch (error) {
      expect((error as Error).message).toMatch(/^It /);
      return;
    }
    boxesOf(model);
    for (const clip of model.clips.values()) postureOf(model, [{ clip, time: 0.5, share: 0.5 }]);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

const fox = sampleFile('gltf/Fox.glb');

test.skipIf(!fox)('the Fox sample has three animations, which move its vertices', () => {
  const model = read(fox);
  expect([...model.clips.keys()]).toEqual(['Survey', 'Walk', 'Run']);
  const [first, later] = [0, 0.4].map((time) => verticesAt(model, 'Run', time));
  expect(Math.max(...first.map((value, i) => Math.abs(value - later[i])))).toBeGreaterThan(20);
  expect(Math.max(...later.map(Math.abs))).toBeLessThan(120);
});

test("a surface's material lends its constants to the model, and a surface that the file lacks is named", async () => {
  const { components, files } = strip({
    surfaces: [{ name: 'paint', material: '/a.material.json' }, { name: 'pant' }],
  });
  const material = { format: 1, constants: [{ name: 'gloss', value: 2 }] };
  const { log, problems } = await startLua('function init() print(go.get("#model", "gloss")) end', {
    components,
    files: { ...files, '/a.material.json': material },
  });
  expect([log, problems]).toEqual([['2'], [expect.stringMatching(/has no material "pant".*"paint"/)]]);
});

test("another material on a surface has the model's pass chosen again", async () => {
  const { components, files } = strip({ surfaces: [{ name: 'paint' }] });
  const { world } = await startLua('', { components, files });
  const [model] = world.components.all({ name: 'model' });
  const restructure = (material) => {
    const before = world.revisions.structure;
    model.data.surfaces[0].material = material;
    world.components.touch(model);
    return world.revisions.structure > before;
  };
  expect(['', '/glass.material.json', '/glass.material.json'].map(restructure)).toEqual([false, true, false]);
});
