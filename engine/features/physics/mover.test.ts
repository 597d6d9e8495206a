import { describe, expect, test } from 'vitest';
import { box, floor, MOVER, near, object, part, play } from '../../testing/physics';
import { getVelocity, isGrounded, setVelocity } from './operations';

describe('the character mover', () => {
  const hero = (x, y, mover = {}) => object('hero', [x, y], part('kinematic', box(20, 40)), { ...MOVER, ...mover });

  test.each([30, 60, 144])('lands, and jumps 122.5 pixels at %i Hz', async (stepsPerSecond) => {
    const { step, at, world, find } = await play([floor, hero(0, 60)], { stepsPerSecond });
    step();
    expect(isGrounded(world, find('hero'))).toBe(false);
    step(stepsPerSecond);
    expect(isGrounded(world, find('hero'))).toBe(true);
    const rest = at('hero')[1];
    near(rest, 20, 1);
    setVelocity(world, find('hero'), [0, 490]);
    step(stepsPerSecond / 2);
    near(at('hero')[1] - rest, 122.5, 0.1);
    expect(isGrounded(world, find('hero'))).toBe(false);
  });

  test('crosses 200 tiles both ways with no stop, hop or flicker', async () => {
    const tiles = Array.from({ length: 200 }, (_, i) => object(`tile${i}`, [i * 16, -8], part('static', box(16, 16))));
    const { step, at, world, find } = await play([...tiles, hero(20, 22)]);
    step(30);
    for (const speed of [300, -300]) {
      for (let i = 0; i < 600; i++) {
        const [x] = at('hero');
        setVelocity(world, find('hero'), [speed, getVelocity(world, find('hero'))[1]]);
        step();
        near(at('hero')[0] - x, speed / 60, 0.05);
        near(at('hero')[1], 20.5, 0.3);
        expect(isGrounded(world, find('hero'))).toBe(true);
      }
    }
  });

  test('rides a moving platform', async () => {
    const { step, at, world, find } = await play([
      object('lift', [0, -5], part('kinematic', box(100, 10))),
      hero(0, 21),
    ]);
    step(10);
    for (let i = 1; i <= 60; i++) {
      world.transforms.setPosition(find('lift'), 2 * i, i - 5);
      step();
    }
    near(at('hero')[0], 120, 0.5);
    near(at('hero')[1], 80.5, 0.3);
  });

  test('climbs a step and a slope, stands still on it, and stops at a wall', async () => {
    const { step, at, world, find } = await play([
      floor,
      object('kerb', [100, 4], part('static', box(100, 8))),
      object(
        'ramp',
        [200, 0],
        part('static', {
          type: 'polygon',
          points: [
            [0, 0],
            [200, 0],
            [200, 100],
          ],
        }),
      ),
      { ...object('wall', [410, 200], part('static', box(400, 20))), rotation: 90 },
      hero(0, 21, { stepHeight: 10 }),
    ]);
    const walk = (speed, steps) => {
      for (let i = 0; i < steps; i++) {
        setVelocity(world, find('hero'), [speed, getVelocity(world, find('hero'))[1]]);
        step();
      }
    };
    walk(200, 90);
    const [x] = at('hero');
    expect(x).toBeGreaterThan(250);
    walk(0, 60);
    near(at('hero')[0], x, 0.1);
    walk(200, 120);
    near(at('hero')[0], 389.5, 0.6);
    for (let i = 0; i < 40; i++) {
      walk(-200, 1);
      expect(isGrounded(world, find('hero'))).toBe(true);
    }
  });
});
