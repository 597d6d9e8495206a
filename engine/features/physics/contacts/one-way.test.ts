import { describe, expect, test } from 'vitest';
import { box, circle, EAR, floor, MOVER, near, object, part, play } from '../../../testing/physics';
import { getVelocity, raycast, setVelocity } from '../operations';
import { dropThrough } from './one-way';

const ledge = (id, top, type = 'static') => object(id, [0, top - 4], part(type, box(200, 8), { oneWay: true }));
const KINDS = {
  'a box that a mover walks': [part('kinematic', box(20, 40)), MOVER],
  'a capsule that a mover walks': [part('kinematic', { type: 'capsule', radius: 10, height: 40 }), MOVER],
  'a dynamic box': [part('dynamic', box(20, 40), { lockedRotation: true, friction: 0 })],
  'a dynamic ball': [part('dynamic', circle(20), { friction: 0 })],
  'a bullet': [part('dynamic', circle(20), { bullet: true, friction: 0 })],
};

describe.each(Object.entries(KINDS))('%s', (_, components) => {
  const hero = (x, feet) => object('hero', [x, feet + 20], ...components, EAR);

  test('jumps up through one-way shapes, lands on them, and drops through one at a time', async () => {
    const { world, step, at, find } = await play([floor, ledge('low', 80), ledge('high', 96), hero(0, 1)]);
    step(10);
    expect(dropThrough(world, find('hero'))).toBe(false);
    setVelocity(world, find('hero'), [0, 500]);
    for (const top of [96, 80, 0]) {
      step(150);
      near(at('hero')[1] - 20, top, 1);
      expect(dropThrough(world, find('hero'))).toBe(top > 0);
    }
  });

  test('falls back when its jump ends inside one, and passes it from the side', async () => {
    const { world, step, at, find, heard } = await play([floor, ledge('ledge', 30), hero(-150, 1)]);
    step(10);
    for (let i = 0; i < 90; i++) {
      setVelocity(world, find('hero'), [200, i === 30 ? 200 : getVelocity(world, find('hero'))[1]]);
      step();
    }
    near(at('hero')[0], 150, 2);
    near(at('hero')[1], 20, 1);
    expect(heard('collision_response').filter(({ other_id }) => other_id === '/ledge')).toEqual([]);
  });

  test.each([600, 3000, 20_000])('is stopped when it comes down at %i px/s', async (speed) => {
    const { world, step, at, find } = await play([ledge('ledge', 0), hero(0, 413)]);
    step();
    setVelocity(world, find('hero'), [0, -speed]);
    step(120);
    near(at('hero')[1], 20, 1);
  });

  test('is picked up by a one-way lift, and rides it', async () => {
    const { world, step, at, find } = await play([floor, ledge('lift', -20, 'kinematic'), hero(0, 1)]);
    step(10);
    for (let i = 1; i <= 60; i++) {
      world.transforms.setPosition(find('lift'), 0, 3 * i - 24);
      step();
    }
    near(at('hero')[1] - 20, 160, 1.5);
  });
});

test('a ray meets a one-way shape only from above', async () => {
  const { world } = await play([ledge('ledge', 0)]);
  expect(raycast(world, [0, 50], [0, -50]).position).toEqual([0, 0]);
  expect(raycast(world, [0, -50], [0, 50])).toBeUndefined();
  expect(raycast(world, [-150, -4], [0, -4])).toBeUndefined();
});
