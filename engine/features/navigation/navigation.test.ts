import { describe, expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../base/math/random';
import { printed, scripted } from '../../testing/lua';
import { apart, area, areaOver, lengthOf, MAP, navigate, tileFiles, wall } from '../../testing/navigation';
import { box, circle, object, part } from '../../testing/physics';
import { startGame } from '../../testing/projects';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { findPath, Navigator } from './paths';

const [LEFT, RIGHT] = [
  [-100, 0],
  [100, 0],
];

describe('paths', () => {
  test('a script finds one from its init, in both languages', async () => {
    const objects = [area(320, 180), wall('wall', [0, 0], 2, 100)];
    const lua = `local path = navigation.find_path(vmath.vector3(-100, 0, 0), vmath.vector3(100, 0, 0), { radius = 8 })
      print(#path > 2, path[1].x, path[#path].x, navigation.find_path(path[1], vmath.vector3(0, 0, 0)))
      local near = navigation.nearest_point(vmath.vector3(3, 0, 0), { radius = 8 })
      print(math.floor(near.x + 0.5), navigation.is_walkable(near, { radius = 8 }), navigation.is_walkable(near, { radius = 9 }))`;
    expect(await printed(lua, { objects })).toEqual(['true -100 100 nil', '9 true false']);
    const source = `import { defineScript, navigation } from 'diorama';
      export default defineScript({ init() {
        console.log(navigation.findPath([-100, 0, 0], [100, 0, 0], { radius: 8 }).at(-1).x);
      } });`;
    const { log, problems } = await startGame([...objects, scripted('hero', '/a.ts')], { '/a.ts': source });
    expect({ log, problems }).toEqual({ log: ['100'], problems: [] });
  });

  test.each([
    ['thin walls', [box(1, 4000), box(1, 4000)], 4000],
    ['circles', [circle(2000), circle(2000)], 4000],
    ['corners', [box(3000, 3000, { rotation: 45 }), box(3000, 3000, { rotation: 45 })], 3000 * Math.SQRT2],
  ])('a gap between %s is used just when the radius fits, at any angle', async (_, shapes, size) => {
    for (const degrees of [0, 10, 33, 45]) {
      const walls = shapes.map((shape, i) => ({
        ...object(`w${i}`, [0, (i - 0.5) * (size + 20)], part('static', shape)),
        parent: 'area0_0',
      }));
      const { path } = await navigate([{ ...area(3000, 3000), rotation: degrees }, ...walls]);
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const [from, to] = [-1200, 1200].map((x) => [x * cos - 300 * sin, x * sin + 300 * cos]);
      expect([9, 9.98, 10.02].map((radius) => path(from, to, radius) !== undefined)).toEqual([true, true, false]);
    }
  });

  test('only static, solid colliders of the chosen groups are obstacles', async () => {
    const across = async (rest, groups = []) =>
      (await navigate([area(320, 180, { groups }), wall('wall', [0, 0], 10, 400, rest)])).path(LEFT, RIGHT)?.length;
    for (const rest of [{ bodyType: 'trigger' }, { bodyType: 'kinematic' }, { oneWay: true }, { enabled: false }])
      expect(await across(rest)).toBe(2);
    expect([await across({ group: 'a' }, ['b']), await across({ group: 'a' }, ['a'])]).toEqual([2, undefined]);
  });

  test('areas that touch are one, and the space between others cannot be crossed', async () => {
    const { path } = await navigate([area(200, 40), area(40, 200, {}, [120, 80]), area(50, 50, {}, [-100, 150])]);
    expect(path([-90, 0], [120, 170], 15).length).toBeGreaterThan(2);
    expect(path([-100, 0], [99, 19], 15).at(-1)).toEqual([99, 19]);
    expect([path([0, 0], [-100, 150]), path([0, 0], [0, 100]), path([0, 0], [120, 170], 21)]).toEqual(
      Array(3).fill(undefined),
    );
  });

  test('it may start against a wall, and end as near to one as there is room for', async () => {
    const { path } = await navigate([area(320, 180), wall('wall', [0, 0], 2, 100)]);
    expect(path([-3, 0], RIGHT, 8)[1][0]).toBeCloseTo(-9);
    expect(path(LEFT, [3, 0], 8)).toBeUndefined();
    expect(apart(path(LEFT, [3, 0], 8, true).at(-1), [9, 0])).toBeLessThan(1e-3);
  });

  test('it goes round dear ground, through it when that is cheaper, and along a road', async () => {
    const over = async (cost, at, size) =>
      (await navigate([area(640, 360), object('zone', at, { id: 'c', type: 'navigationCost', cost, size })])).path(
        LEFT,
        RIGHT,
      );
    expect(lengthOf(await over(10, [0, 0], [100, 100]))).toBeCloseTo(100 + 100 * Math.SQRT2, 0);
    expect(lengthOf(await over(1.1, [0, 0], [100, 100]))).toBeCloseTo(200);
    expect(Math.max(...(await over(0.1, [0, 40], [600, 4])).map(([, y]) => y))).toBeGreaterThan(37);
  });

  test('tiles block with or without a body, unless that is a trigger; one-way tiles never do', async () => {
    const picture = ['..#..', '..#..', '..#..'];
    const across = async (rows, ...bodies) => {
      const map = { ...MAP, components: [...MAP.components, ...bodies] };
      return (await navigate([map, areaOver(rows)], tileFiles(rows))).path([8, 8], [72, 8], 8)?.length;
    };
    expect([await across(picture), await across(picture, part('static', { type: 'tiles' }))]).toEqual([
      undefined,
      undefined,
    ]);
    expect(await across(picture, part('trigger', { type: 'tiles' }))).toBe(2);
    expect(await across(picture.with(0, '..-..'))).toBeGreaterThan(2);
  });

  test.each(['orthogonal', 'isometric', 'staggered', 'hexagonal'])(
    'a turned and mirrored %s map blocks and costs where it lies',
    async (grid) => {
      const through = async (cell) => {
        const files = tileFiles(Array(4).fill(cell.repeat(4)), { grid });
        const map = { ...MAP, rotation: 90, scale: [2, -2, 1], position: [0, -50] };
        return lengthOf((await navigate([map, area(900, 900)], files)).path([-300, 0], [300, 0], 4));
      };
      const [open, dear, solid] = [await through('-'), await through('~'), await through('#')];
      expect([open, open < dear, dear < solid]).toEqual([600, true, true]);
    },
  );

  test('a global scene uses the navigation of whichever level is playing', async () => {
    const ask = 'print(navigation.find_path(vmath.vector3(-100, 0, 0), vmath.vector3(100, 0, 0)) ~= nil)';
    const { log, problems, step } = await startGame([area(320, 180)], {
      '/diorama.json': { format: 1, globalScenes: ['/global.scene.json'] },
      '/global.scene.json': { format: 1, objects: [scripted('spy', '/spy.lua')] },
      '/b.scene.json': { format: 1, objects: [area(320, 180), wall('wall', [0, 0], 2, 400)] },
      '/spy.lua': `function init(self) ${ask} scene.change("/b.scene.json") timer.delay(2, false, function() ${ask} end) end`,
    });
    step(130);
    expect({ log, problems }).toEqual({ log: ['true', 'false'], problems: [] });
  });
});

describe('changes', () => {
  test('a door counts from the moment that it is disabled, moved or deleted', async () => {
    const { path, world, component } = await navigate([area(320, 180), wall('door', [0, 0], 10, 400)]);
    const door = component('door', 'body');
    const isOpenAfter = (change) => {
      change();
      return path(LEFT, RIGHT, 5) !== undefined;
    };
    expect([
      isOpenAfter(() => {}),
      isOpenAfter(() => world.components.setEnabled(door, false)),
      isOpenAfter(() => world.components.setEnabled(door, true)),
      isOpenAfter(() => world.transforms.setPosition(door.entity, 0, 150)),
      isOpenAfter(() => world.transforms.setPosition(door.entity, 0, 0)),
      isOpenAfter(() => world.destroy(door.entity)),
    ]).toEqual([false, true, false, true, false, true]);
  });

  test('after any changes and restores, paths are to the bit those of a fresh start', async () => {
    const state = createRandom(3);
    const random = (most) => nextFloat(state) * most;
    const picture = Array.from({ length: 40 }, () =>
      Array.from({ length: 40 }, () => '#~.......'[Math.floor(random(9))]).join(''),
    );
    const script = `function update(self)
      for i = 1, 3 do tilemap.set_tile("/map#map", "layer", math.random(40), math.random(40), math.random(0, 4)) end
      go.set_position(vmath.vector3(math.random(600), math.random(600), 0), "/door")
      factory.create("#f", vmath.vector3(math.random(600), math.random(600), 0))
    end`;
    const hero = scripted('hero', '/a.lua', [{ id: 'f', type: 'factory', prototype: '/a.prefab.json' }]);
    const { game, world, step, path, problems } = await navigate(
      [MAP, areaOver(picture), wall('door', [0, 0], 90, 9), hero],
      {
        ...tileFiles(picture),
        '/a.lua': script,
        '/a.prefab.json': { format: 1, objects: [wall('rock', [0, 0], 20, 20)] },
      },
    );
    let [snapshot, found] = [takeSnapshot(game), 0];
    for (let round = 0; round < 8; round++) {
      if (round % 4 === 3) restoreSnapshot(game, snapshot);
      else step(2);
      if (round % 4 === 0) snapshot = takeSnapshot(game);
      const fresh = new Navigator(world);
      fresh.update();
      for (let i = 0; i < 6; i++) {
        const [from, to] = [0, 1].map(() => [random(640), random(640)]);
        const way = path(from, to, 5, true);
        expect(way).toEqual(findPath(fresh.chunksFor(5), from, to, true));
        if (way) found++;
      }
    }
    expect(problems).toEqual([]);
    expect(found).toBeGreaterThan(20);
  });

  test('a change rebuilds only the chunks about it', async () => {
    const { world, component } = await navigate([
      area(4000, 4000),
      wall('door', [200, 200], 10, 10),
      wall('wall', [0, 0], 10, 5000),
    ]);
    const navigator = new Navigator(world);
    navigator.update();
    const chunks = navigator.chunksFor(5);
    findPath(chunks, RIGHT, LEFT);
    const built = chunks.size;
    world.components.setEnabled(component('door', 'body'), false);
    navigator.update();
    expect([navigator.chunksFor(5) === chunks, built - chunks.size]).toEqual([true, 1]);
  });
});

describe('bad values', () => {
  const ask = (args, objects = [area(320, 180)]) =>
    printed(`local v = vmath.vector3 print(navigation.find_path(${args}))`, { objects });

  test('they are named, or give nil', async () => {
    await expect(ask('v(), v(), { radius = -1 }')).rejects.toThrow('radius must be a number, 0 or more');
    await expect(ask('v(), v(), { radius = 0/0 }')).rejects.toThrow('radius');
    await expect(ask('v(), v(), { raduis = 1 }')).rejects.toThrow('radius');
    await expect(ask('v(), v(0/0, 0, 0)')).rejects.toThrow('NaN');
    await expect(ask('v(), v()', [area(1e12, 10)])).rejects.toThrow('size');
    await expect(ask('v(), v()', [{ ...area(1e6, 10), scale: [1e6, 1, 1] }])).rejects.toThrow('scale it down');
    for (const args of ['v(), v(), { radius = 1e30 }', 'v(), v(1e30, 0, 0)', 'v(1e30, 0, 0), v()'])
      expect(await ask(args)).toEqual(['nil']);
    expect(await ask('v(), v()', [])).toEqual(['nil']);
  });

  test('in a vast area, a goal that is shut in is soon found out', async () => {
    const { path } = await navigate([MAP, area(1e6, 1e6)], tileFiles(['###', '#.#', '###']));
    expect(path([-4e5, 0], [24, 24], 4)).toBeUndefined();
    expect(lengthOf(path([-4000, 24], [4000, 24], 4))).toBeLessThan(8001);
  });
});
