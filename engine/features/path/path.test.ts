import { describe, expect, test } from 'vitest';
import { commandsOfFix } from '../../document/commands/quick-fix';
import { startLua } from '../../testing/lua';
import { box, circle, EAR, MOVER, near, object, part, play } from '../../testing/physics';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { bundleOf } from '../../testing/timelines';
import { reloadGame } from '../../world/reload';
import { moverOf, moverState, setVelocity } from '../physics/api';
import { solverOf } from '../physics/state';
import { pathType } from './schema';

const through = (...positions) => ({ id: 'path', type: 'path', points: positions.map((position) => ({ position })) });
const road = (path = through([0, 0], [100, 0], [100, 100]), rest = {}) => ({
  ...object('road', [0, 0], path),
  ...rest,
});
const follower = (values = {}) => ({ id: 'follower', type: 'pathFollower', path: 'road', speed: 60, ...values });
const cart = (values = {}) => object('cart', [9, 9, 1], follower(values), EAR);
const rounded = (numbers) => numbers.map((value) => Math.round(value * 100) / 100 + 0);

describe('a follower', () => {
  test.each([
    ['once', {}, [100, 100], [false]],
    ['once', { speed: -60, progress: 1 }, [0, 0], [true]],
    ['loop', {}, [50, 0], [false]],
    ['loop', { speed: -60 }, [100, 50], [true]],
    ['loop', { pause: 0.5 }, [20, 0], [false]],
    ['backAndForth', {}, [100, 50], [false]],
    ['backAndForth', { speed: 120 }, [100, 0], [false, true]],
    ['backAndForth', { speed: 70 }, [100, 8.33], [false]],
    ['backAndForth', { pause: 0.5 }, [100, 80], [false]],
    ['loop', { playing: false, progress: 0.25 }, [50, 0], []],
  ])('in mode %s with %j is at %j after 250 steps', async (mode, values, place, ends) => {
    const run = await play([road(), cart({ mode, ...values })]);
    run.step(250);
    expect(rounded(run.at('cart'))).toEqual([...place, 1]);
    expect(run.heard('path_end_reached').map(({ at_start }) => at_start)).toEqual(ends);
  });

  test('starts at its place, turns with the path, and keeps its offset to the left', async () => {
    const run = await play([road(), cart({ progress: 0.75, rotates: true, offset: [0, 10], mode: 'backAndForth' })]);
    expect(rounded([...run.at('cart'), run.angle('cart')])).toEqual([90, 50, 1, 90]);
    run.step(100);
    expect(rounded([...run.at('cart'), run.angle('cart')])).toEqual([110, 50, 1, -90]);
  });

  test.each([[[2, 2, 1]], [[3, 0.5, 1]], [[-1, 1, 1]]])(
    'keeps its speed under a parent scaled by %j',
    async (scale) => {
      const hill = road({ id: 'path', type: 'path' } as never, { scale, rotation: 30 });
      const run = await play([hill, { ...cart({ path: '', speed: 120 }), parent: 'road' }]);
      for (let i = 0; i < 150; i++) {
        const [x, y] = run.at('cart');
        run.step();
        near(Math.hypot(run.at('cart')[0] - x, run.at('cart')[1] - y), 2, 0.02);
      }
      expectToRewind(run, 200);
    },
  );

  test('stays, and says so once, when its path is deleted', async () => {
    const run = await play([road(), cart()]);
    run.step(10);
    run.world.destroy(run.find('road'));
    for (let i = 0; i < 5; i++) run.game.step();
    expect(rounded(run.at('cart'))).toEqual([10, 0, 1]);
    expect(run.problems).toEqual([expect.stringContaining('cart has no path to follow')]);
  });

  test('takes in an edit of its path and its speed during play, and keeps its progress', async () => {
    const run = await play([road(), cart()]);
    run.step(100);
    reloadGame(run.game, await bundleOf([road(through([0, 0], [0, 400])), cart({ speed: 120 })], {}));
    run.step(10);
    expect(rounded(run.at('cart'))).toEqual([0, 220, 1]);
  });

  test('of a prefab follows the path of its own instance', async () => {
    const files = { '/patrol.prefab.json': { format: 1, objects: [road(), cart()] } };
    const objects = [0, 500].map((y, i) => ({ id: `p${i}`, prefab: '/patrol.prefab.json', position: [0, y] }));
    const { world, step } = await startGame(objects, files);
    step(10);
    const places = ['/p0/cart', '/p1/cart'].map((id) => rounded(world.transforms.worldPosition(world.find(id))));
    expect(places).toEqual([
      [10, 0, 1],
      [10, 500, 1],
    ]);
  });

  test('follows points that a script sets', async () => {
    const code = `function init(self)
      go.set("/road#path", "points", { { position = vmath.vector3(0, 0, 0) }, { position = vmath.vector3(0, 50, 0) } })
    end`;
    const { world, step, problems } = await startLua(code, { objects: [road(), cart()] });
    step(10);
    expect(problems).toEqual([]);
    expect(rounded(world.transforms.worldPosition(world.find('/cart')))).toEqual([0, 10, 1]);
  });

  test('carries a character on its platform', async () => {
    const lift = object('lift', [0, 0], follower(), part('kinematic', box(100, 20)));
    const run = await play([road(), lift, object('hero', [0, 21], part('kinematic', box(20, 20)), MOVER)]);
    run.step(180);
    near(run.at('hero')[0], 100, 6);
    near(run.at('hero')[1], 100, 2);
  });

  test.each([0, 60])(
    'goes where the keys of a clip put its progress, in the same step, at a speed of %d',
    async (speed) => {
      const keys = [0, 1].map((time) => ({ time, value: time, easing: 'linear' }));
      const clips = [{ tracks: [{ object: 'cart', component: 'follower', field: 'progress', keys }] }];
      const director = object('director', [0, 0], { id: 'animator', type: 'animator', clips });
      const run = await play([road(), cart({ speed, mode: 'once' }), director]);
      run.step(45);
      expect(rounded(run.at('cart'))).toEqual([100, 50 + speed / 60, 1]);
      expectToRewind(run, 30);
      expect(rounded(run.at('cart'))).toEqual([100, 100, 1]);
    },
  );

  test('is tweened by its progress, and a script measures the path', async () => {
    const code = `function init(self)
      go.animate("/cart#follower", "progress", go.PLAYBACK_ONCE_FORWARD, 0.75, go.EASING_LINEAR, 0.5)
      local p, d = path.get_point("/road", 300), path.get_direction("/road", 300)
      print(path.get_length("/road") == 400, p.x == 200, p.y == 100, d.y == 1)
      print(path.get_nearest_distance("/road", vmath.vector3(500, 50, 0)) == 250)
    end`;
    const run = await startLua(code, { objects: [road(undefined, { scale: [2, 2, 1] }), cart({ speed: 0 })] });
    run.step(40);
    expect(run.log.join(' ')).toMatch(/^(true\s*){5}$/);
    expect(rounded(run.world.transforms.worldPosition(run.world.find('/cart')))).toEqual([200, 100, 1]);
  });
});

describe('collision', () => {
  const valley = {
    id: 'path',
    type: 'path',
    points: [
      { position: [-400, -200] },
      { position: [-400, 100], out: [150, 0] },
      { position: [0, 0], in: [-150, 0], out: [150, 0] },
      { position: [400, 100], in: [-150, 0] },
      { position: [400, -200] },
    ],
  };
  const ground = (shape) => object('ground', [0, 0], valley, part('static', shape));
  const SHAPES = [
    [{ type: 'pathFill' }, 0],
    [{ type: 'pathLine', radius: 5 }, 5],
  ] as const;

  test.each(SHAPES)('a ball comes to rest in a valley of %j, and follows an edit', async (shape, height) => {
    const run = await play([
      ground(shape),
      object('ball', [-100, 80], part('dynamic', circle(10), { linearDamping: 2 })),
    ]);
    run.step(400);
    near(run.at('ball')[0], 0, 25);
    near(run.at('ball')[1], 10 + height, 1.5);
    const path = run.world.components.first(run.find('ground'), pathType)!;
    path.data.points[2].position[1] = -60;
    run.world.components.touch(path);
    expectToRewind(run, 200);
    near(run.at('ball')[1], -50 + height, 2);
  });

  test.each(SHAPES)('an edit of %j keeps the colliders that it does not touch', async (shape) => {
    const run = await play([ground(shape)]);
    run.step();
    const [path, body] = run.world.components.of(run.find('ground'));
    const keptBy = (edit: () => void): number => {
      const before = new Set(body.state.colliders);
      edit();
      run.step();
      expect(solverOf(run.world).space.colliders.len()).toBe(body.state.colliders.length);
      return body.state.colliders.filter((handle) => before.has(handle)).length / before.size;
    };
    const reshaped = keptBy(() => {
      path.data.points[3].position[1] = 120;
      run.world.components.touch(path);
    });
    near(reshaped, 0.5, 0.1);
    const roughened = keptBy(() => {
      body.data.friction = 0.9;
      run.world.components.touch(body);
    });
    expect(roughened).toBe(0);
  });

  test.each(SHAPES)('a character walks over %j without a stop or a hop', async (shape, height) => {
    const hero = object('hero', [-380, 115 + height], part('kinematic', box(20, 20)), MOVER);
    const run = await play([ground(shape), hero]);
    run.step(30);
    for (let i = 0; i < 180; i++) {
      const [x] = run.at('hero');
      const mover = moverOf(run.world, run.find('hero'))!;
      setVelocity(run.world, run.find('hero'), [240, moverState(mover).velocity[1]]);
      run.step();
      expect({ i, moved: run.at('hero')[0] - x > 3, grounded: moverState(mover).grounded }).toEqual({
        i,
        moved: true,
        grounded: true,
      });
    }
  });

  test.each(SHAPES)(
    'an upright box slides over the seams of %j, down and up, without catching',
    async (shape, height) => {
      const points = [
        { position: [-1000, -200] },
        { position: [-1000, 0], out: [500, 0] },
        { position: [1000, -100], in: [-500, 0] },
        { position: [1000, -200] },
      ];
      const ice = object('ice', [0, 0], { id: 'path', type: 'path', points }, part('static', shape, { friction: 0 }));
      for (const [x, y, speed] of [
        [-950, 0, 200],
        [950, -100, -600],
      ]) {
        const body = part('dynamic', box(32, 32), { lockedRotation: true, linearVelocity: [speed, 0] });
        const run = await play([ice, object('box', [x, y + 18 + height], body)]);
        run.step(150);
        const [before] = run.at('box');
        run.step();
        const expected = Math.sqrt(speed ** 2 + 2 * 980 * (y + 16 + height - run.at('box')[1]));
        near(Math.abs(run.at('box')[0] - before) * 60, expected, expected * 0.1);
      }
    },
  );

  test('rays meet a long, gentle hill and a leaning wall where they are drawn', async () => {
    const points = [
      { position: [-5000, 0] },
      { position: [0, 300], in: [-2500, 0], out: [2500, 0] },
      { position: [5000, 0] },
      { position: [5020, -1000] },
      { position: [-5000, -900] },
    ];
    const code = `function init(self)
      local worst = 0
      for distance = 100, 10900, 100 do
        local at, way = path.get_point("/hill", distance), path.get_direction("/hill", distance)
        local out = vmath.vector3(-way.y, way.x, 0) * 10
        local hit = physics.raycast(at + out, at - out, { hash("default") })
        worst = math.max(worst, hit and vmath.length(hit.position - at) or 99)
      end
      print(worst)
    end`;
    const hill = object('hill', [0, 0], { id: 'path', type: 'path', points }, part('static', { type: 'pathFill' }));
    expect(Number((await startLua(code, { objects: [hill] })).log[0])).toBeLessThan(0.1);
  });

  test('a polygon too thin for the solver is left out', async () => {
    const points = [
      [0, 0],
      [100, 0.2],
      [200, 0],
    ];
    const run = await play([object('sliver', [0, 0], part('static', { type: 'polygon', points }))]);
    run.step();
    expect(run.game.state.halted).toBeFalsy();
  });

  test('navigation keeps out of a filled path', async () => {
    const code = `function init(self)
      print(navigation.is_walkable(vmath.vector3(0, -50, 0)), navigation.is_walkable(vmath.vector3(0, 50, 0)))
    end`;
    const objects = [ground({ type: 'pathFill' }), object('area', [0, 0], { id: 'area', type: 'navigation' })];
    expect((await startLua(code, { objects })).log.join()).toMatch(/false\s+true/);
  });
});

test("a project's own data named *.path.json is still plain data", async () => {
  const code = 'function init(self) print(sys.load_resource("/guard.path.json")) end';
  expect((await startLua(code, { files: { '/guard.path.json': '[[1,2]]' } })).log).toEqual(['[[1,2]]']);
});

describe('problems', () => {
  const fill = { id: 'fill', type: 'pathFill' };
  const messagesOf = ({ index }) => index.problemsOfFile(MAIN).map(({ message }) => message);

  test.each([
    [[cart({ path: '' })], 'no path to follow'],
    [[object('road', [0, 0]), cart()], 'road has no path'],
    [[road(undefined, { parent: 'cart' }), cart()], 'would move along with it'],
    [[object('a', [0, 0], part('static', { type: 'pathLine' }))], 'Add a Path'],
    [[object('a', [0, 0], through([0, 0], [9, 0]), fill)], 'encloses no area'],
    [[object('a', [0, 0], through([0, 0], [9, 9], [9, 0], [0, 9]), fill)], 'crosses itself'],
  ])('%#: a warning says what is wrong', (objects, message) => {
    expect(messagesOf(createProject(objects))).toEqual([expect.stringContaining(message)]);
  });

  test('a follower in a new prefab has no warning while its instance gives it the path', () => {
    const { project, index } = createProject([road(), { id: 'train' }, { ...cart(), parent: 'train' }]);
    const command = { op: 'makePrefab', objects: ['train'], prefab: '/train.prefab.json', asRoot: true };
    expect(project.execute([command], { document: MAIN }).ok).toBe(true);
    expect(index.problems()).toEqual([]);
  });

  test("a valley below a hill's ends is mended by a floor", () => {
    const hill = object(
      'a',
      [0, 0],
      through([0, 0], [100, 80], [200, -50], [300, 0]),
      fill,
      part('static', { type: 'pathFill' }),
    );
    const { project, index } = createProject([hill]);
    const problems = index.problemsOfFile(MAIN);
    expect(problems).toMatchObject([{ message: expect.stringContaining('Give it a floor') }]);
    project.execute(commandsOfFix(problems[0], problems[0].quickFix), { document: MAIN });
    expect(messagesOf({ index })).toEqual([]);
  });

  test('a follower keeps its path through a rename, and a mended shape loses its warning', () => {
    const made = createProject([
      road(through([0, 0], [9, 0]), { components: [through([0, 0], [9, 0]), fill] }),
      cart(),
    ]);
    expect(messagesOf(made)).toHaveLength(1);
    const commands = [
      { op: 'set', object: 'road', component: 'path', field: 'points[0].out', value: [0, 30] },
      { op: 'rename', object: 'road', to: 'lane' },
    ];
    expect(made.project.execute(commands, { document: MAIN }).ok).toBe(true);
    expect(messagesOf(made)).toEqual([]);
  });
});
