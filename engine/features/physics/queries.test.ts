import { expect, test } from 'vitest';
import { printed } from '../../testing/lua';
import { box, circle, floor, object, part, play } from '../../testing/physics';
import { startGame } from '../../testing/projects';
import { overlap, shapeCast } from './queries';

const OBJECTS = [
  floor,
  object('post', [100, 50], part('static', circle(10), { group: 'post' })),
  object('zone', [50, 50], part('trigger', box(20, 20), { group: 'zone' })),
  object('ledge', [0, 200], part('static', box(100, 10), { oneWay: true })),
];

test('an overlap finds what a shape or a point touches, before the first step and after it', async () => {
  const { world, step } = await play(OBJECTS);
  const ids = (...query) => overlap(world, ...query).map(({ entity }) => world.idOf(entity));
  for (let round = 0; round < 2; round++, step()) {
    expect(ids(circle(55), [70, 50])).toEqual(['/post', '/floor']);
    expect(ids(circle(55), [70, 50], { groups: ['zone'], triggers: true })).toEqual(['/zone']);
    expect(ids(circle(55), [70, 50], { ignore: world.find('/post') })).toEqual(['/floor']);
    expect(ids(box(200, 2, { rotation: 90 }), [100, 150])).toEqual(['/post']);
    expect(ids(undefined, [108, 58])).toEqual([]);
    expect(ids(undefined, [107, 57])).toEqual(['/post']);
  }
});

test('a shape cast tells where, how far and from which side', async () => {
  const { world, find } = await play(OBJECTS);
  expect(shapeCast(world, circle(5), [0, 50], [200, 50])).toMatchObject([
    { entity: find('post'), fraction: 0.425, position: [90, 50], normal: [-1, 0] },
  ]);
  expect(shapeCast(world, box(20, 10), [20, 300], [20, -100])).toMatchObject([
    { entity: find('ledge'), position: [expect.closeTo(20), expect.closeTo(205)] },
    { entity: find('floor'), position: [expect.closeTo(20), expect.closeTo(0)], fraction: expect.closeTo(0.7375, 6) },
  ]);
  expect(shapeCast(world, box(20, 10), [20, 100], [20, 300])).toEqual([]);
  expect(shapeCast(world, circle(5), [0, 50], [0, 50])).toEqual([]);
});

test.each([
  [{ type: 'circle', radius: -1 }, [0, 0], /radius/],
  [{ type: 'polygon', points: [[0, 0]] }, [0, 0], /shape.points must enclose/],
  [{ type: 'tiles' }, [0, 0], /must be a box/],
  [circle(5), [Number.NaN, 0], /finite/],
])('a query with %j at %j names its fault', async (shape, at, message) => {
  const { world } = await play(OBJECTS);
  expect(() => overlap(world, shape, at)).toThrow(message);
});

test('Lua and TypeScript can ask', async () => {
  const lua = `local at = vmath.vector3(70, 50, 0)
    local found = physics.overlap({ type = "box", size = vmath.vector3(60, 10, 0) }, at, nil, { triggers = true, ignore = "/post" })
    local hit = physics.shape_cast({ type = "circle", radius = 5 }, at, vmath.vector3(170, 50, 0), { hash("post") })
    print(#found, found[1].id, hit.id, hit.fraction, #physics.overlap_point(at))`;
  expect(await printed(lua, { objects: OBJECTS })).toEqual(['1 hash: [/zone] hash: [/post] 0.15 0']);
  const code = `import { defineScript, physics } from 'diorama';
    export default defineScript({ init() { console.log(physics.shapeCast({ type: 'circle', radius: 5 }, [70, 50, 0], [170, 50, 0]).fraction); } });`;
  const { log, problems } = await startGame([...OBJECTS, object('a', [0, 0], { id: 's', file: '/a.ts' })], {
    '/a.ts': code,
  });
  expect({ log, problems }).toEqual({ log: ['0.15'], problems: [] });
});
