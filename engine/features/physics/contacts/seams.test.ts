import { describe, expect, test } from 'vitest';
import { box, object, part, play } from '../../../testing/physics';
import { getVelocity, setVelocity } from '../operations';

describe('a dynamic box with locked rotation', () => {
  const tiles = (place) =>
    Array.from({ length: 200 }, (_, i) => object(`tile${i}`, place(i * 32), part('static', box(32, 32))));
  const crate = (position) =>
    object('crate', position, part('dynamic', box(32, 32), { lockedRotation: true, friction: 0 }));

  test.each([40, 300, 900])('crosses tiles both ways at %i px/s with no stop or hop', async (speed) => {
    const { world, step, find, at } = await play([...tiles((x) => [x, -16]), crate([0, 16])]);
    step(30);
    for (const velocity of [speed, -speed]) {
      setVelocity(world, find('crate'), [velocity, 0]);
      for (let i = 0; i < 420; i++) {
        step();
        expect(getVelocity(world, find('crate'))[0]).toBeCloseTo(velocity, 0);
        expect(at('crate')[1]).toBeCloseTo(16, 0);
      }
    }
  });

  test('falls freely down a tiled wall that it is pressed against', async () => {
    const { world, step, find, at } = await play([...tiles((y) => [32, -y]), crate([0, -8])], { gravity: [500, -980] });
    step(120);
    expect(getVelocity(world, find('crate'))[1]).toBeCloseTo(-1960, -1);
    expect(at('crate')[0]).toBeCloseTo(0, 0);
  });

  test('is still stopped by a low step', async () => {
    const kerb = object('kerb', [200, 2], part('static', box(32, 4)));
    const { world, step, find, at } = await play([...tiles((x) => [x, -16]), kerb, crate([0, 16])]);
    for (let i = 0; i < 120; i++) {
      setVelocity(world, find('crate'), [120, getVelocity(world, find('crate'))[1]]);
      step();
    }
    expect(at('crate')[0]).toBeCloseTo(168, -0.5);
  });
});
