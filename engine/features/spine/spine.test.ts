import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SKELETON, spineArm, spineFiles } from '../../testing/extensions';
import { scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { extensionsOf } from '../extension/script-module';

const files = { ...spineFiles(new Uint8Array(1)), '/diorama.json': { format: 1, spineRuntime: '/spine-core.min.js' } };
const start = (source: string, more = {}, otherFiles = {}) =>
  startLua(source, { components: [spineArm(more)], files: { ...files, ...otherFiles } });
const placeOf = (world, bone) =>
  world.transforms.position(world.find(`/hero/spine/${bone}`)).map((part) => Math.round(part) + 0);

test('an animation moves its bones, passes its event, and is done in its sixtieth step', async () => {
  const { world, step, log, problems } = await start(`
    function init() spine.get_go("#spine", "hand") spine.play_anim("#spine", "raise", go.PLAYBACK_ONCE_FORWARD) end
    function on_message(self, id, message) print(id, message.event_id, message.integer) end`);
  step(20);
  expect([problems, log, placeOf(world, 'hand')]).toEqual([[], [], [87, 50, 0]]);
  step(39);
  expect(log).toEqual(['hash: [spine_event]\thash: [wave]\t7']);
  step(1);
  expect([log[1], placeOf(world, 'hand')]).toEqual(['hash: [spine_animation_done]\tnil\tnil', [0, 100, 0]]);
});

test.each([
  ['LOOP_FORWARD', 3],
  ['LOOP_PINGPONG', 3],
  ['ONCE_PINGPONG', 2],
  ['ONCE_BACKWARD', 1],
  ['NONE', 0],
])('in three seconds of %s the event comes %i times', async (playback, count) => {
  const { step, log } = await start(
    `function init() spine.play_anim("#spine", "raise", go.PLAYBACK_${playback}, nil, function(self, id) print(id) end) end`,
  );
  step(180);
  expect(log.filter((line) => line.includes('spine_event'))).toHaveLength(count);
});

test('tracks add up, and a blend lets go of what the new animation does not key, the same after a snapshot', async () => {
  const { game, world, step } = await start(`function init()
    spine.play_anim("#spine", "raise", go.PLAYBACK_NONE, { offset = 1 })
    spine.play_anim("#spine", "reach", go.PLAYBACK_NONE, { offset = 1, track = 2 })
    spine.get_go("#spine", "hand")
    spine.play_anim("#spine", "reach", go.PLAYBACK_NONE, { blend_duration = 1 })
  end`);
  expect(placeOf(world, 'hand')).toEqual([0, 200, 0]);
  const snapshot = takeSnapshot(game);
  step(30);
  expect(placeOf(world, 'hand')).toEqual([141, 141, 0]);
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  step(30);
  expect(hashGame(game)).toBe(straight);
});

test('scripts choose a skin, empty a slot and aim an IK constraint', async () => {
  const { game, world, step, log } = await start(`
    function init(self) spine.set_skin("#spine", "other") spine.set_ik_target_position("#spine", "look", vmath.vector3(0, 30, 0)) end
    function update()
      print(math.floor(go.get(spine.get_go("#spine", "eye"), "euler.z") + 0.5), select(2, pcall(spine.set_skin, "#spine", "blue")))
      spine.set_attachment("#spine", "arm", nil)
    end`);
  const shapes = () => extensionsOf(game).shapesOf(world, world.components.all({ name: 'spine' })[0], 1);
  expect([shapes()[0].image, Math.min(...shapes()[0].uvs.filter((_, i) => i % 2 === 0))]).toEqual([
    '/art/arm.png',
    0.5,
  ]);
  step();
  expect(log[0]).toMatch(/^90\t.*has no skin "blue". It has default, other/);
  expect(shapes()).toEqual([]);
});

test.each([
  [{ '/art/arm.json': '{ "skeleton' }, '/art/arm.json cannot be loaded. It is damaged'],
  [
    { '/art/arm.json': { ...SKELETON, skeleton: { spine: '3.8.99' } } },
    '/art/arm.json cannot be loaded. It is from Spine 3.8.99',
  ],
  [{ '/art/arm.atlas': 'gone.png\nsize:8,4\n' }, '/art/arm.atlas cannot be loaded. It needs the picture /art/gone.png'],
  [{ '/art/arm.atlas': 'arm.png\nsize:8,4\n' }, '/art/arm.json cannot be loaded. Region not found in atlas: left'],
  [{ '/spine-core.min.js': 'var spine = {};' }, '/spine-core.min.js is not the runtime of Spine 4.3'],
])('a broken file names itself and the cause, and the game goes on (%#)', async (broken, message) => {
  const { game, step, problems } = await start('', { animation: 'raise' }, broken);
  step(3);
  expect([problems, game.state.frame]).toEqual([[expect.stringContaining(message)], 3]);
});

test('it is refused until it is turned on, with word of the licence; and a game without it carries none of it', async () => {
  await expect(start('', {}, { '/diorama.json': { format: 1 } })).rejects.toThrow(/turned off.*your own Spine licence/);
  const { game } = await startLua('local ecs = require("ecs")', { files });
  expect([game.bundle.assets, game.bundle.features.filter((name) => /spine|extension/.test(name))]).toEqual([{}, []]);
});

test("its source also works as a project's own extension", async () => {
  const sources = ['extension.ts', 'pose.ts', 'rig.ts'].map((name) => [
    `/mine/${name}`,
    readFileSync(join(import.meta.dirname, name), 'utf8')
      .replaceAll('../extension/api', 'diorama')
      .replace("name: 'spine'", "name: 'puppet'")
      .replace('files.settings.spineRuntime', "'/spine-core.min.js'"),
  ]);
  const script =
    'function init() puppet.get_go("#spine", "hand") puppet.play_anim("#spine", "reach", go.PLAYBACK_ONCE_FORWARD) end';
  const project = { ...spineFiles(new Uint8Array(1)), ...Object.fromEntries(sources), '/a.lua': script };
  const { game, world, step, problems } = await startGame(
    [scripted('hero', '/a.lua', [spineArm({ type: 'puppet' })])],
    project,
  );
  step(30);
  expect([problems, placeOf(world, 'hand'), game.bundle.features.includes('spine')]).toEqual([[], [150, 0, 0], false]);
});
