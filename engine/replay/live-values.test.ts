import { expect, test } from 'vitest';
import { startGame } from '../testing/projects';
import { hashGame } from '../world/hash';
import { reloadGame } from '../world/reload';
import { readObject, writeField } from './live-values';
import { takeNewDefaults } from './new-defaults';

test("a body's velocity is the one of the moment, and reading it changes nothing", async () => {
  const body = { id: 'body', type: 'collisionObject', bodyType: 'dynamic', gravityScale: 0, linearVelocity: [60, 0] };
  const { game, world, step } = await startGame([{ id: 'ball', components: [body] }]);
  const ball = world.find('/ball');
  step();
  writeField(world, ball, world.components.byId(ball, 'body'), 'linearVelocity', [0, 120]);
  step(30);
  const hash = hashGame(game);
  const { values, components } = readObject(world, ball);
  expect([components[0].values.linearVelocity, Math.round(values.position[1]), hashGame(game)]).toEqual([
    [0, 120],
    60,
    hash,
  ]);
});

test.each([
  ['/a.lua', (speed) => `go.property("speed", ${speed})`],
  [
    '/a.ts',
    (speed) =>
      `import { defineScript } from 'diorama';\nexport default defineScript({ properties: { speed: ${speed} } });`,
  ],
])('a new default in %s reaches the instances that set none', async (file, source) => {
  const objects = [
    { id: 'plain', components: [{ id: 's', file }] },
    { id: 'own', components: [{ id: 's', file, speed: 9 }] },
  ];
  const [{ game, world }, edited] = await Promise.all(
    [1, 4].map((speed) => startGame(objects, { [file]: source(speed) })),
  );
  const { previous } = reloadGame(game, edited.game.bundle);
  takeNewDefaults(game, previous);
  expect(['/plain', '/own'].map((id) => readObject(world, world.find(id)).components[0].values.speed)).toEqual([4, 9]);
});

test("a game's own columns count in its hash, and an unused one does not", async () => {
  const { game, world } = await startGame([{ id: 'a' }]);
  const before = hashGame(game);
  const column = world.state.objects.column('heat', 2);
  const hashes = [0, 3, 2997].map((value) => {
    column.fill(value);
    return hashGame(game);
  });
  expect([hashes[0], new Set(hashes).size]).toEqual([before, 3]);
});
