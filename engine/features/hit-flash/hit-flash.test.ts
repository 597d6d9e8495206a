import { expect, test } from 'vitest';
import { scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';

const SPRITE = { id: 'sprite', type: 'sprite' };
const amounts = (world) => world.components.all({ name: 'sprite' }).map(({ data }) => Number(data.flash[3].toFixed(2)));

test('it flashes all the sprites beneath it once for each new touch of its group', async () => {
  const body = (values) => ({
    id: 'body',
    type: 'collisionObject',
    shapes: [{ size: [10, 10] }],
    gravityScale: 0,
    ...values,
  });
  const shot = (id, x, group) => ({ id, position: [x, 0, 0], components: [body({ group, linearVelocity: [60, 0] })] });
  const flash = { id: 'flash', type: 'hitFlash', seconds: 0.1, group: 'shot' };
  const started = await startGame([
    { id: 'foe', components: [body({ bodyType: 'trigger' }), flash, SPRITE] },
    { id: 'hat', parent: 'foe', components: [SPRITE] },
    shot('leaf', -15, 'leaf'),
    shot('first', -45, 'shot'),
    shot('second', -75, 'shot'),
  ]);
  const seen = Array.from({ length: 90 }, () => {
    started.step();
    return amounts(started.world);
  });
  expect(seen.filter(([amount]) => amount > 0).map(String)).toEqual(
    [1, 2].flatMap(() => [1, 0.83, 0.67, 0.5, 0.33, 0.17].map((amount) => `${amount},${amount}`)),
  );
  expectToRewind(started, 5);
});

test.each([
  ['/a.lua', 'function init() sprite.flash("#sprite", { seconds = 0.1 }) end'],
  [
    '/a.ts',
    `import { defineScript, sprite } from 'diorama'; export default defineScript({ init() { sprite.flash('#sprite', { seconds: 0.1 }); } });`,
  ],
])('%s flashes one sprite', async (path, source) => {
  const { world, step, problems } = await startGame([scripted('a', path, [SPRITE])], { [path]: source });
  const after = (steps) => {
    step(steps);
    return amounts(world)[0];
  };
  expect([after(0), after(3), after(3), problems]).toEqual([1, 0.5, 0, []]);
});

test('a flash that is disabled on its way leaves nothing behind', async () => {
  const { world, step } = await startLua('function init() msg.post(".", "flash") end', {
    components: [SPRITE, { id: 'flash', type: 'hitFlash', when: 'message' }],
  });
  step();
  expect(amounts(world)[0]).toBeGreaterThan(0.8);
  world.components.setEnabled(world.components.byId(world.find('/hero'), 'flash'), false);
  expect(amounts(world)).toEqual([0]);
});
