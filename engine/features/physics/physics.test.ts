import { describe, expect, test } from 'vitest';
import { box, circle, EAR, floor, MOVER, near, object, part, play, WEIGHTLESS } from '../../testing/physics';
import { Game } from '../../world/game';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { applyImpulse, getVelocity, raycast, raycastAll, setVelocity } from './operations';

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
