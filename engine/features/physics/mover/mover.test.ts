import { describe, expect, test } from 'vitest';
import { box, circle, floor, MOVER, near, object, part, play } from '../../../testing/physics';
import { startGame } from '../../../testing/projects';
import { getVelocity, isGrounded, setVelocity } from '../operations';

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

  const hold = ({ world, step, find }, speed, steps) => {
    for (let i = 0; i < steps; i++) {
      setVelocity(world, find('hero'), [speed, getVelocity(world, find('hero'))[1]]);
      step();
    }
  };

  test('knows of walls and ceilings, and tells scripts', async () => {
    const script = `function update() print(physics.is_grounded(), physics.is_on_wall(), physics.is_on_ceiling(),
      go.get("#mover", "wall_normal").x, go.get("#mover", "facing").x, go.get("#mover", "speed"), go.get("#mover", "ground")) end`;
    const room = [
      floor,
      object('wall', [-40, 0], part('static', box(20, 400))),
      object('roof', [0, 70], part('static', box(400, 20))),
    ];
    const player = hero(0, 21);
    player.components.push({ id: 'script', file: '/a.lua' });
    const run = await startGame([...room, player], { '/a.lua': script });
    const look = (speed, steps) => {
      hold({ ...run, find: () => run.world.find('/hero') }, speed, steps);
      return run.log.at(-1).replaceAll('\t', ' ');
    };
    expect(look(-100, 5)).toBe('true false false 0 -1 100 hash: [/floor]');
    expect(look(-100, 30)).toBe('true true false 1 -1 100 hash: [/floor]');
    setVelocity(run.world, run.world.find('/hero'), [0, 3000]);
    expect(look(50, 2)).toBe('false false true 0 1 50 hash: []');
  });

  test('seen from the top, it slides along a slanted wall and stops in a corner', async () => {
    const slant = { ...object('slant', [100, 0], part('static', box(10, 600))), rotation: -30 };
    const run = await play([
      slant,
      object('top', [0, 125], part('static', box(900, 10))),
      hero(0, 0, { mode: 'topDown' }),
    ]);
    const push = (steps) => {
      for (let i = 0; i < steps; i++) {
        setVelocity(run.world, run.find('hero'), [300, 0]);
        run.step();
      }
      return run.at('hero');
    };
    const [x, y] = push(120);
    near(y, 100, 1);
    near(Math.hypot(push(1)[0] - x, push(2)[1] - y), 0, 0.01);
    expect(isGrounded(run.world, run.find('hero'))).toBe(false);
  });

  test('goes down a passage of tiles that is just as wide as itself', async () => {
    const tiles = Array.from({ length: 40 }, (_, i) =>
      object(`t${i}`, [i % 2 ? 18 : -18, -40 - 16 * (i >> 1)], part('static', box(16, 16))),
    );
    const { step, at } = await play([...tiles, hero(0, 0)]);
    step(60);
    near(at('hero')[1], -490, 0.1);
  });

  test.each([
    [0, 1, false],
    [3000, 1, true],
    [3000, 20, false],
  ])('with a push force of %i, a crate of %i kg moves: %s', async (pushForce, mass, moves) => {
    const run = await play([
      floor,
      hero(0, 21, { pushForce }),
      object('crate', [50, 15], part('dynamic', box(30, 30), { mass })),
    ]);
    hold(run, 120, 120);
    near(run.at('crate')[0], moves ? 255 : 50, moves ? 15 : 2);
    near(run.at('crate')[0] - run.at('hero')[0], 26, 2.5);
    near(run.angle('crate'), 0, 0.5);
  });

  test.each([2, 24])(
    'a platform that goes %i px a step neither carries nor pushes it through a wall',
    async (stride) => {
      for (const position of [
        [0, -5],
        [-60, 25],
      ]) {
        const platform = object('platform', position, part('kinematic', position[1] < 0 ? box(2000, 10) : box(4, 30)));
        const ground = position[1] < 0 ? [] : [floor];
        const { world, step, at, find } = await play([
          ...ground,
          platform,
          object('wall', [200, 110], part('static', box(2, 200))),
          hero(0, 21),
        ]);
        step(5);
        for (let x = 0; x <= (position[1] < 0 ? 400 : 240); x += stride) {
          world.transforms.setPosition(find('platform'), position[0] + x, position[1]);
          step();
        }
        near(at('hero')[0], 188.5, 0.6);
      }
    },
  );

  test('is not pushed by a body that is put down beyond it', async () => {
    const { world, step, at, find } = await play([
      floor,
      hero(0, 21),
      object('other', [-500, 21], part('kinematic', box(20, 40))),
    ]);
    step(5);
    world.transforms.setPosition(find('other'), 30, 21);
    step(2);
    expect(at('hero')[0]).toBe(0);
  });

  test('keeps to a lift that drops faster than it falls', async () => {
    const { world, step, at, find } = await play([
      object('lift', [0, -5], part('kinematic', box(100, 10))),
      hero(0, 21),
    ]);
    step(5);
    for (let i = 1; i <= 20; i++) {
      world.transforms.setPosition(find('lift'), 0, -5 - 30 * i);
      step();
      near(at('hero')[1], 20.5 - 30 * i, 0.1);
    }
  });

  test('a crowd that presses into a corner stays apart, and inside the walls', async () => {
    const walls = [
      object('east', [101, 0], part('static', box(2, 900))),
      object('north', [0, 101], part('static', box(900, 2))),
    ];
    const crowd = Array.from({ length: 16 }, (_, i) =>
      object(`m${i}`, [(i % 4) * -31, (i >> 2) * -27], part('kinematic', i % 2 ? circle(10) : box(20, 20)), {
        ...MOVER,
        mode: 'topDown',
      }),
    );
    const { world, step, at, find } = await play([...walls, ...crowd]);
    for (let i = 0; i < 90; i++) {
      for (const { id } of crowd)
        setVelocity(
          world,
          find(id),
          [100 - at(id)[0], 100 - at(id)[1]].map((gap) => gap * 4),
        );
      step();
    }
    const places = crowd.map(({ id }) => at(id));
    expect(Math.max(...places.flat())).toBeLessThan(90.02);
    const gaps = places.flatMap(([x, y], i) =>
      places.slice(i + 1).map((other) => Math.hypot(other[0] - x, other[1] - y)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(18);
  });
});
