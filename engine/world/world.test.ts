import { expect, test } from 'vitest';
import { compose, invert } from '../base/math/affine';
import { liveData } from '../document/schema/field-values';
import { labelType } from '../features/label/schema';
import { spriteType } from '../features/sprite/schema';
import { startGame } from '../testing/projects';
import { FixedClock } from './clock';
import { hashGame } from './hash';
import { runBundle } from './run';
import { restoreSnapshot, takeSnapshot } from './snapshot';
import { viewMatrix } from './view';

const sprite = (id = 's') => ({ id, type: 'sprite' });
const label = { id: 'l', type: 'label' };

test('world matrices follow the hierarchy and keep skew', async () => {
  const { world } = await startGame([
    { id: 'a', position: [10, 0, 2], scale: [2, 1, 1] },
    { id: 'b', parent: 'a', position: [5, 5, 1], rotation: 45 },
  ]);
  const b = world.find('/b');
  const [xx, xy, , yx, yy] = world.transforms.worldMatrix(b);
  expect([xx, xy, yx, yy].map((n) => n / Math.SQRT1_2)).toEqual([2, 1, -2, 1].map((n) => expect.closeTo(n, 12)));
  world.transforms.setPosition(world.find('/a'), 100, 0);
  expect(world.transforms.worldPosition(b)).toEqual([110, 5, 3]);
});

test('a query gives the first component of each type, and is safe from changes', async () => {
  const { world } = await startGame([
    { id: 'a', components: [sprite('one'), sprite('two'), label] },
    { id: 'b', components: [sprite()] },
    { id: 'c', components: [label, sprite()] },
  ]);
  const seen = [];
  for (const [entity, { id }] of world.components.query(spriteType, labelType)) {
    seen.push(`${world.idOf(entity)}#${id}`);
    world.destroy(entity);
  }
  expect([seen, world.components.all(spriteType).length]).toEqual([['/a#one', '/c#s'], 1]);
});

test("a deleted object's entity never comes to mean another, and running out of room names the setting", async () => {
  const { world } = await startGame([{ id: 'a', components: [sprite()] }]);
  const old = world.find('/a');
  expect(() => world.spawn('/b')).toThrow('maxCounts.objects');
  expect(() => world.components.add(old, spriteType, liveData(spriteType.fields, {}), 'more')).toThrow(
    'maxCounts.sprite',
  );
  world.destroy(old);
  expect([world.isAlive(world.spawn('/b')), world.isAlive(old)]).toEqual([true, false]);
});

test('two worlds of one game share nothing, and a snapshot brings back one that has gone', async () => {
  const { game, world, step } = await startGame([{ id: 'a', components: [sprite()] }]);
  const other = game.loadScene(game.bundle.scene);
  other.transforms.setPosition(other.find('/a'), 9, 9);
  other.components.all(spriteType)[0].data.tint[0] = 0;
  expect([world.transforms.position(world.find('/a')), world.components.all(spriteType)[0].data.tint[0]]).toEqual([
    [0, 0, 0],
    1,
  ]);
  const snapshot = takeSnapshot(game);
  step(3);
  const uninterrupted = hashGame(game);
  game.removeWorld(other);
  expect(hashGame(game)).not.toBe(uninterrupted);
  restoreSnapshot(game, snapshot);
  step(3);
  expect(hashGame(game)).toBe(uninterrupted);
});

test('a run that could never end is refused before it starts', async () => {
  const { game } = await startGame([]);
  await expect(runBundle(game.bundle, game.features, { frames: 1e15 })).rejects.toThrow('at most 1000000000 steps');
});

test.each([30, 60, 144, 240])('ten seconds at %i Hz are 600 steps', (rate) => {
  const clock = new FixedClock(1 / 60);
  expect(Array.from({ length: rate * 10 }, () => clock.advance(1 / rate)).reduce((a, b) => a + b)).toBe(600);
});

test('half a minute in a hidden tab is not caught up on', () => {
  expect(new FixedClock(1 / 60).advance(30)).toBe(6);
});

test('the matrix of a view that is not turned has the bits of the general inverse', () => {
  for (const zero of [0, -0]) {
    const pose = { position: [3, -2, 0], rotation: [0, 0, zero, 1], scale: [1, 1, 1] };
    expect(viewMatrix(pose).filter((_, i) => i % 4 < 3)).toEqual([...invert(compose(pose))]);
  }
});
