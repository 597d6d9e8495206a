import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { headingOf } from '../../math/affine';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { Game } from '../../world/game';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import {
  applyImpulse,
  createJoint,
  destroyJoint,
  getAngularVelocity,
  getVelocity,
  isGrounded,
  raycast,
  raycastAll,
  setVelocity,
} from './api';
import { convexPieces, crossesItself, signedArea } from './polygon';

const box = (w, h, rest = {}) => ({ type: 'box', size: [w, h], ...rest });
const circle = (radius) => ({ type: 'circle', radius });
const part = (bodyType, shape, rest = {}) => ({
  id: 'body',
  type: 'collisionObject',
  bodyType,
  shapes: [shape],
  ...rest,
});
const object = (id, position, ...components) => ({ id, position, components });
const floor = object('floor', [0, -50], part('static', box(4000, 100)));
const EAR = { id: 'ear', type: 'label' };
const MOVER = { id: 'mover', type: 'characterMover' };
const WEIGHTLESS = { gravity: [0, 0] };

async function play(objects, settings = {}) {
  const run = await startGame(objects, { '/diorama.json': { format: 1, ...settings } });
  const { world } = run;
  const heard = [];
  world.components.observe({ name: 'label' }, { message: (_, message) => heard.push(message) });
  return {
    ...run,
    step(count = 1) {
      run.step(count);
      expect(run.problems).toEqual([]);
    },
    heard: (name) => heard.filter((message) => message.name === name).map(({ data }) => data),
    find: (id) => world.find(`/${id}`),
    at: (id) => world.transforms.worldPosition(world.find(`/${id}`)),
    angle: (id) => headingOf(world.transforms.worldMatrix(world.find(`/${id}`))),
  };
}

const near = (actual, expected, within) =>
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThan(within);

describe('bodies', () => {
  test('a body falls 490 pixels in a second, and comes to rest on a floor', async () => {
    const { step, at } = await play([floor, object('rock', [0, 600, 3], part('dynamic', box(32, 32)))]);
    step(60);
    near(at('rock')[1], 110, 3);
    step(120);
    near(at('rock')[1], 16, 0.6);
    expect(at('rock')[2]).toBe(3);
  });

  test.each([30, 60, 144])('a jump at 490 px/s peaks at 122.5 pixels at %i Hz', async (stepsPerSecond) => {
    const { step, at } = await play(
      [object('ball', [0, 0], part('dynamic', circle(8), { linearVelocity: [0, 490] }))],
      { stepsPerSecond },
    );
    step(stepsPerSecond / 2);
    near(at('ball')[1], 122.5, 2.5);
  });

  test('shapes take the rotation and scale of their parents, and fall straight down', async () => {
    const { step, at, angle } = await play([
      floor,
      { id: 'rig', position: [100, 200], rotation: 90, scale: [2, 2, 1] },
      { ...object('plank', [50, 0], part('dynamic', box(10, 40))), parent: 'rig' },
      { id: 'wide', position: [-300, 100], scale: [-3, 0.5, 1] },
      { ...object('egg', [0, 0], part('dynamic', circle(20))), parent: 'wide' },
    ]);
    step(240);
    near(at('plank')[0], 100, 0.5);
    near(at('plank')[1], 10, 0.6);
    near(angle('plank'), 90, 0.5);
    near(at('egg')[1], 10, 0.6);
  });

  test('a dynamic child is not dragged by its falling parent', async () => {
    const { step, at } = await play([
      object('parent', [0, 0], part('dynamic', circle(4))),
      { ...object('child', [100, 0], part('dynamic', circle(4), { gravityScale: 0 })), parent: 'parent' },
    ]);
    step(60);
    near(at('child')[1], 0, 0.01);
  });

  test('moving the object moves its body, and a kinematic one pushes', async () => {
    const { step, at, find, world } = await play(
      [object('ball', [0, 0], part('dynamic', circle(10))), object('bat', [400, 0], part('kinematic', box(20, 200)))],
      WEIGHTLESS,
    );
    step();
    world.transforms.setPosition(find('ball'), 500, 0);
    for (let x = 400; x <= 600; x += 2) {
      world.transforms.setPosition(find('bat'), x, 0);
      step();
    }
    expect(at('ball')[0]).toBeGreaterThan(615);
  });

  test('disabling a floor drops what slept on it, and enabling it catches again', async () => {
    const { step, at, find, world } = await play([floor, object('rock', [0, 16], part('dynamic', box(32, 32)))]);
    const send = (name) => world.post({ to: { world: world.id, entity: find('floor') }, name });
    step(300);
    send('disable');
    step(60);
    expect(at('rock')[1]).toBeLessThan(-300);
    send('enable');
    world.transforms.setPosition(find('rock'), 0, 100);
    step(120);
    near(at('rock')[1], 16, 0.6);
  });

  test('an impulse and a force change velocity by their size over the mass', async () => {
    const sensor = part('trigger', circle(50), { id: 'sensor' });
    const { step, find, world } = await play(
      [object('ball', [0, 0], sensor, part('dynamic', circle(10), { mass: 4 }))],
      WEIGHTLESS,
    );
    applyImpulse(world, find('ball'), [200, 0]);
    world.post({ to: { world: world.id, entity: find('ball') }, name: 'apply_force', data: { force: [0, 2400, 0] } });
    step(5);
    near(getVelocity(world, find('ball'))[0], 50, 1e-3);
    near(getVelocity(world, find('ball'))[1], 10, 1e-3);
    expect(() => setVelocity(world, find('ball'), [Number.NaN, 0])).toThrow(/finite/);
  });

  test('a mask lets a body through other groups', async () => {
    const { step, at } = await play([floor, object('ghost', [0, 50], part('dynamic', circle(10), { mask: ['wall'] }))]);
    step(60);
    expect(at('ghost')[1]).toBeLessThan(-300);
  });

  test('a ball rests in the notch of a concave polygon, and a capsule on its end', async () => {
    const points = [
      [-60, 0],
      [60, 0],
      [60, 100],
      [30, 100],
      [30, 20],
      [-30, 20],
      [-30, 100],
      [-60, 100],
    ];
    const { step, at } = await play([
      floor,
      object('cup', [0, 0], part('static', { type: 'polygon', points })),
      object('ball', [0, 150], part('dynamic', circle(10))),
      object(
        'pill',
        [300, 150],
        part('dynamic', { type: 'capsule', radius: 10, height: 60 }, { lockedRotation: true }),
      ),
    ]);
    step(120);
    near(at('ball')[1], 30, 0.6);
    near(at('pill')[1], 30, 0.6);
  });

  test('a bullet stops at a thin wall, and hears of it', async () => {
    const { step, at, heard } = await play(
      [
        object('wall', [530, 0], part('static', box(2, 400))),
        object('shot', [0, 0], part('dynamic', circle(2), { bullet: true, linearVelocity: [12000, 0] }), EAR),
      ],
      WEIGHTLESS,
    );
    step(10);
    near(at('shot')[0], 527, 3);
    expect(heard('collision_response')[0].other_id).toBe('/wall');
  });

  test('an unpowered orbit holds for 10,000 steps', async () => {
    // Under a pull of s / r, a circular orbit has the speed sqrt(s) at any radius.
    const { step, at } = await play(
      [
        object('star', [0, 0], { id: 'well', type: 'gravityWell', strength: 40000 }),
        object('ship', [300, 0], part('dynamic', circle(8), { linearVelocity: [0, 200] })),
      ],
      WEIGHTLESS,
    );
    for (let i = 0; i < 200; i++) {
      step(50);
      near(Math.hypot(...at('ship')), 300, 3);
    }
  });
});

describe('messages', () => {
  test('a trigger tells of entering and leaving once each', async () => {
    const { step, heard } = await play([
      object('zone', [0, 0], part('trigger', box(100, 100), { group: 'zone' }), EAR),
      object('rock', [0, 100], part('dynamic', circle(5), { group: 'rock' })),
    ]);
    step(60);
    const common = { other_id: '/rock', other_group: 'rock', own_group: 'zone' };
    expect(heard('trigger_response')).toMatchObject([
      { ...common, enter: true },
      { ...common, enter: false },
    ]);
    expect(heard('contact_point_response')).toEqual([]);
  });

  test('an object that is deleted inside a trigger leaves it', async () => {
    const { step, heard, world, find } = await play([
      object('zone', [0, 0], part('trigger', box(100, 100)), EAR),
      object('post', [0, 0], part('static', circle(5))),
    ]);
    step(2);
    world.destroy(find('post'));
    step(2);
    expect(heard('trigger_response').map(({ enter, other_id }) => [enter, other_id])).toEqual([
      [true, '/post'],
      [false, '/post'],
    ]);
  });

  test('a kinematic body hears, in the same step, how to get out of a wall', async () => {
    const { step, heard, world, find } = await play([
      floor,
      object('hero', [0, 100], part('kinematic', circle(10)), EAR),
    ]);
    step(2);
    world.transforms.setPosition(find('hero'), 20, 7);
    step();
    const [contact] = heard('contact_point_response');
    near(contact.distance, 3, 0.01);
    near(contact.normal[1], 1, 1e-4);
    near(contact.position[0], 20, 0.01);
    expect(contact.other_position).toEqual([0, -50, 0]);
  });
});

test('a ray finds the nearest solid shape, even before the first step', async () => {
  const { step, world, find } = await play([
    floor,
    object('zone', [0, 80], part('trigger', circle(5))),
    object('post', [0, 50], part('static', circle(10), { group: 'post' })),
  ]);
  for (let round = 0; round < 2; round++) {
    expect(raycastAll(world, [0, 100], [0, -100]).map(({ entity }) => entity)).toEqual([find('post'), find('floor')]);
    const hit = raycast(world, [0, 100], [0, -100], ['default']);
    near(hit.fraction, 0.5, 1e-5);
    near(hit.normal[1], 1, 1e-5);
    expect(raycast(world, [0, 100], [0, 200])).toBeUndefined();
    step();
  }
});

describe('joints', () => {
  const jointed = (joint, body = {}) =>
    object('bob', [100, 0], part('dynamic', circle(5), body), { id: 'joint', type: 'joint', ...joint });

  test('a hinge swings at its radius, and stops at its limit', async () => {
    const { step, at, angle } = await play([jointed({ anchor: [-100, 0], useLimits: true, limits: [-30, 30] })]);
    step(120);
    near(Math.hypot(...at('bob')), 100, 1);
    near(angle('bob'), -30, 1);
  });

  test('a motor turns counter-clockwise at its speed', async () => {
    const { step, world, find } = await play([jointed({ motorSpeed: 90 })]);
    step(30);
    near(getAngularVelocity(world, find('bob')), 90, 1);
  });

  test('a spring hangs at weight over stiffness', async () => {
    const { step, at } = await play([
      jointed({ jointType: 'spring', otherAnchor: [0, 50], stiffness: 49, damping: 8 }, { mass: 2 }),
    ]);
    step(300);
    near(at('bob')[1], -40, 1);
  });

  test('a slider moves along its axis to its limit', async () => {
    const { step, at } = await play([jointed({ jointType: 'slider', axis: 45, useLimits: true, limits: [-100, 0] })]);
    step(120);
    near(at('bob')[0], 100 - 70.7, 1);
    near(at('bob')[1], -70.7, 1);
  });

  test('joints made at run time hold until they are destroyed, or lose their other end', async () => {
    const { step, at, angle, world, find } = await play([
      object('hook', [0, 0], part('static', circle(5))),
      object('lamp', [0, -20], part('dynamic', circle(5))),
      { ...object('sign', [40, 0], part('dynamic', box(40, 10))), rotation: 30 },
    ]);
    createJoint(world, find('lamp'), 'cord', { jointType: 'rope', other: find('hook'), length: 80 });
    createJoint(world, find('sign'), 'bolt', { jointType: 'weld', other: find('hook') });
    step(120);
    near(at('lamp')[1], -80, 1);
    near(angle('sign'), 30, 1);
    destroyJoint(world, find('lamp'), 'cord');
    world.destroy(find('hook'));
    step(60);
    expect(Math.max(at('lamp')[1], at('sign')[1])).toBeLessThan(-400);
  });

  test('a joint with no body is warned of', () => {
    const { index } = createProject([object('a', [0, 0], { id: 'joint', type: 'joint' })]);
    expect(index.problemsOfFile(MAIN)).toMatchObject([{ severity: 'warning', component: 'joint' }]);
  });
});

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

test('snapshot, restore and continue gives the uninterrupted hash on a chaotic scene', async () => {
  const shapes = [
    box(24, 14),
    circle(11),
    { type: 'capsule', radius: 6, height: 30 },
    {
      type: 'polygon',
      points: [
        [-12, -9],
        [12, -9],
        [0, 14],
      ],
    },
  ];
  const debris = Array.from({ length: 60 }, (_, i) =>
    object(
      `bit${i}`,
      [((i * 37) % 200) - 100, 60 + i * 22],
      part('dynamic', shapes[i % 4], { restitution: 0.6, angularVelocity: i * 20 }),
    ),
  );
  const paddle = object('paddle', [0, 90], part('dynamic', box(160, 10)), {
    id: 'axle',
    type: 'joint',
    motorSpeed: 200,
  });
  const { game, step } = await play([
    floor,
    paddle,
    object('hero', [150, 40], part('kinematic', box(20, 40)), MOVER),
    ...debris,
  ]);
  const finish = (running) => {
    for (let i = 0; i < 200; i++) {
      const [world] = running.worlds;
      if (i % 20 === 5) world.destroy(world.find(`/bit${(i - 5) / 10}`));
      running.step();
    }
    expect(running.state.halted).toBe(false);
    return hashGame(running);
  };
  step(70);
  const [snapshot, before] = [takeSnapshot(game), hashGame(game)];
  const uninterrupted = finish(game);
  expect(uninterrupted).not.toBe(before);
  for (const target of [game, new Game(game.bundle, game.features)]) {
    restoreSnapshot(target, snapshot);
    expect(hashGame(target)).toBe(before);
    expect(finish(target)).toBe(uninterrupted);
  }
});

test('the convex pieces of any star-shaped outline cover exactly its area', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 5, max: 100 }), { minLength: 3, maxLength: 14 }), (radii) => {
      const outline = radii.map((r, i) => [Math.cos, Math.sin].map((f) => r * f((2 * Math.PI * i) / radii.length)));
      expect(crossesItself(outline)).toBe(false);
      const area = convexPieces(outline).reduce((sum, piece) => sum + Math.abs(signedArea(piece)), 0);
      near(area, signedArea(outline), 1e-6);
    }),
    { seed: 1 },
  );
});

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
