import { expect, test } from 'vitest';
import { printed, scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { effectTime } from '../particles/effect';

const IGNORE = { id: 'ignore', type: 'ignoreTimeScale' };
const xOf = (world, id) => Number(world.transforms.position(world.find(id))[0].toFixed(3));
const MOVERS = {
  '/update.lua': 'function update(_, dt) go.set(".", "position.x", go.get_position().x + 60 * dt) end',
  '/fixed.lua':
    'function fixed_update(_, dt) assert(dt > 0) go.set(".", "position.x", go.get_position().x + 60 * dt) end',
  '/animate.lua':
    'function init() go.animate(".", "position.x", go.PLAYBACK_ONCE_FORWARD, 600, go.EASING_LINEAR, 10) end',
  '/timer.lua':
    'function init() timer.delay(1 / 6, true, function() go.set(".", "position.x", go.get_position().x + 10) end) end',
  '/update.ts': `import { defineScript, go } from 'diorama';
    export default defineScript({ update(_, dt) { go.set('.', 'position.x', go.getPosition().x + 60 * dt); } });`,
};

test.each([0, 0.5, 2])('at a scale of %d, only what is beneath an Ignore time scale keeps real time', async (scale) => {
  const names = Object.keys(MOVERS);
  const fx = { id: 'fx', type: 'particleFx', emitters: [{}] };
  const started = await startLua(`function init() time.set_scale(${scale}) end`, {
    files: MOVERS,
    components: [fx],
    objects: [
      { id: 'menu', components: [IGNORE, fx] },
      ...names.flatMap((file, i) => [scripted(`scaled${i}`, file), scripted(`real${i}`, file, [], { parent: 'menu' })]),
    ],
  });
  const { world, step, problems } = started;
  step(60);
  expect(names.map((_, i) => [xOf(world, `/scaled${i}`), xOf(world, `/real${i}`)])).toEqual(
    names.map(() => [60 * scale, 60]),
  );
  const ages = world.components.all({ name: 'particleFx' }).map((effect) => effectTime(world, effect));
  expect(ages).toEqual([expect.closeTo(scale), expect.closeTo(1)]);
  expect(problems).toEqual([]);
  expectToRewind(started, 5);
});

test('a hit-stop holds bodies and scripts for its real seconds', async () => {
  const body = { id: 'body', type: 'collisionObject', gravityScale: 0, linearVelocity: [60, 0] };
  const { world, step } = await startLua('function init() time.hit_stop(0.1) time.hit_stop(0.05) end', {
    components: [body],
  });
  step(6);
  expect(xOf(world, '/hero')).toBe(0);
  step(4);
  expect(xOf(world, '/hero')).toBeCloseTo(4, 2);
});

test('a Time scale component pauses on its action and shows a menu, with no code', async () => {
  const { game, world, step } = await startGame([
    { id: 'pause', components: [{ id: 'pause', type: 'timeScale', toggleAction: 'key_p', shows: 'menu' }] },
    { id: 'menu' },
    { id: 'text', parent: 'menu', components: [{ id: 'label', type: 'label' }] },
  ]);
  const text = world.find('/text');
  const state = () => [world.state.dt, world.dtOf(text), world.components.of(text)[0].enabled];
  const press = () => {
    game.step([{ down: 'KeyP' }]);
    game.step([{ up: 'KeyP' }]);
    return state();
  };
  step();
  const { dt } = game;
  expect([state(), press(), press()]).toEqual([
    [dt, dt, false],
    [0, dt, true],
    [dt, dt, false],
  ]);
});

test('one with a length slows time each time that it is enabled', async () => {
  const { world, step } = await startGame([
    { id: 'a', components: [{ id: 't', type: 'timeScale', scale: 0.5, seconds: 0.1 }] },
  ]);
  step(12);
  for (const isEnabled of [false, true])
    world.components.setEnabled(world.components.of(world.find('/a'))[0], isEnabled);
  step(12);
  expect(world.state.time).toBeCloseTo(0.3);
});

test('a scale out of range is named', () =>
  expect(printed('time.set_scale(-1)')).rejects.toThrow('time.set_scale: scale must be from 0 to 16, not -1.'));
