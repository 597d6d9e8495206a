import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cornersOf } from '../../base/math/bounds';
import { polygonContains } from '../../base/math/polygon';
import { startGame } from '../../testing/projects';
import { Casters } from './casters';
import { RAYS, raysAround, writeShadowMap } from './shadow-map';

const box = (left, bottom, width, height, isLit = false) => ({
  points: cornersOf({ left, bottom, right: left + width, top: bottom + height }),
  isLit,
});

function mapOf(rays, casters, depth) {
  const row = new Float32Array(RAYS * 4);
  writeShadowMap(row, rays, casters, depth);
  return (ray) => [row[ray * 4], row[ray * 4 + 1]];
}

test('each ray is stopped where a walk along it first steps into a wall', () => {
  const [place, side] = [fc.integer({ min: -80, max: 80 }), fc.integer({ min: 4, max: 50 })];
  const walls = fc.array(fc.tuple(place, place, side, side, fc.boolean()), { maxLength: 8 });
  fc.assert(
    fc.property(walls, fc.option(fc.nat(359)), (list, degrees) => {
      const casters = list.map(([x, y, w, h, isReversed]) => {
        const { points } = box(x + 0.3, y + 0.3, w, h);
        return { points: isReversed ? points.toReversed() : points, isLit: false };
      });
      const [dx, dy] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const parallel = { origin: [200 * (dy - dx), -200 * (dx + dy)], direction: [dx, dy], density: RAYS / 400 };
      const rays = degrees === null ? raysAround([0, 0]) : parallel;
      const solid = casters.filter(({ points }) => degrees !== null || !polygonContains(points, [0, 0]));
      const blockerOf = mapOf(rays, casters, 0);
      for (let ray = 0; ray < RAYS; ray += 97) {
        const across = (ray + 0.5) / rays.density;
        const pointAt = (along) =>
          degrees === null
            ? [along * Math.cos(across), along * Math.sin(across)]
            : [rays.origin[0] + along * dx - across * dy, rays.origin[1] + along * dy + across * dx];
        const isInside = (along) => solid.some(({ points }) => polygonContains(points, pointAt(along)));
        const [start] = blockerOf(ray);
        for (let along = 0; along < Math.min(start, 400) - 0.01; along++)
          if (isInside(along)) throw new Error(`ray ${ray} passes a wall`);
        if (start < 400) expect(isInside(start + 1e-3)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('light fades into walls that touch as into one, ends with a thin one, and goes through what is lit', () => {
  const along = (casters) => mapOf(raysAround([0, 0]), casters, 10)(0).map(Math.round);
  expect(along([box(24, -9, 30, 18), box(20, -9, 4, 18)])).toEqual([20, 30]);
  expect(along([box(20, -9, 4, 18)])).toEqual([20, 24]);
  expect(along([box(20, -9, 30, 18, true), box(90, -9, 30, 18)])).toEqual([50, 50]);
});

test('static colliders and occluders cast, but no trigger, one-way shape or moving body', async () => {
  const body = (bodyType, more = {}) => ({ id: 'body', type: 'collisionObject', bodyType, ...more });
  const occluder = (more) => ({ id: 'occluder', type: 'occluder', ...more });
  const all = [
    [body('static')],
    [occluder()],
    [body('dynamic'), occluder({ useCollider: true })],
    [body('dynamic')],
    [body('trigger')],
    [body('static', { oneWay: true })],
    [body('static'), occluder({ enabled: false })],
  ];
  const { world } = await startGame(
    all.map((components, i) => ({ id: `o${i}`, position: [i * 100, 0, 0], components })),
  );
  const castingIn = (right, fromColliders) =>
    new Casters([world], 1)
      .within({ left: -50, bottom: -50, right, top: 50 }, { fromColliders })
      .map(({ points }) => (points[0][0] + 32) / 100)
      .sort();
  expect([castingIn(900, true), castingIn(900, false), castingIn(120, true)]).toEqual([
    [0, 1, 2],
    [1, 2],
    [0, 1],
  ]);
});

test.each([
  [{ type: 'pathFill' }, 200],
  [{ type: 'pathLine', radius: 5 }, 195],
])('a path collider of %j casts where its curve runs, and follows an edit', async (shape, distance) => {
  // The bend reaches three quarters of the way to its handles.
  const points = [
    { position: [60, -100], out: [-80, 0] },
    { position: [60, 100], in: [-80, 0] },
  ];
  const components = [
    { id: 'path', type: 'path', points },
    { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [shape] },
  ];
  const { world } = await startGame([{ id: 'rock', position: [200, 0, 0], components }]);
  const blockedAt = () => {
    const area = { left: -500, bottom: -500, right: 500, top: 500 };
    return mapOf(raysAround([0, 0]), new Casters([world], 1).within(area, { fromColliders: true }), 0)(0)[0];
  };
  expect(blockedAt()).toBeCloseTo(distance, 0);
  const [path] = world.components.of(world.find('/rock'));
  for (const { position } of path.data.points) position[0] += 40;
  world.components.touch(path);
  expect(blockedAt()).toBeCloseTo(distance + 40, 0);
});

test('a light goes through only the near part of long ground', async () => {
  const hills = Array.from({ length: 1000 }, (_, i) => ({ position: [i * 50, 100 + (i % 2) * 20] }));
  const components = [
    { id: 'path', type: 'path', points: [{ position: [0, 0] }, ...hills, { position: [49_950, 0] }] },
    { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'pathFill' }] },
  ];
  const { world } = await startGame([{ id: 'ground', components }]);
  const near = new Casters([world], 1).within(
    { left: 20_000, bottom: 0, right: 21_000, top: 500 },
    { fromColliders: true },
  );
  expect(near.filter(({ points: [[x]] }) => x >= 20_000 && x < 21_000)).toHaveLength(20);
  expect(near.length).toBeLessThan(100);
});
