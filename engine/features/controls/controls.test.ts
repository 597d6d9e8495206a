import { describe, expect, test } from 'vitest';
import { snapToPixel } from '../../base/math/scalar';
import { box, EAR, floor, MOVER, near, object, part, play } from '../../testing/physics';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const hero = (position, controls = {}, mover = {}) =>
  object(
    'hero',
    position,
    part('kinematic', box(20, 40)),
    { ...MOVER, ...mover },
    { id: 'controls', type: 'platformerControls', ...controls },
    { id: 'sprite', type: 'sprite' },
    EAR,
  );

/** The greatest height of its feet within some steps. */
function peak({ step, at }, steps) {
  let highest = -Infinity;
  for (let i = 0; i < steps; i++, step()) highest = Math.max(highest, at('hero')[1] - 20.5);
  return highest;
}

describe('platformer controls', () => {
  test('run, turn the sprite, stop, and jump as high as they say, or lower for a tap', async () => {
    const run = await play([floor, hero([0, 21])]);
    const { game, world, step, at, find, heard } = run;
    game.step([{ down: 'KeyA' }]);
    step(30);
    const [x] = at('hero');
    step();
    near(at('hero')[0] - x, -5, 1e-3);
    expect(world.components.of(find('hero')).find(({ id }) => id === 'sprite').data.flipX).toBe(true);
    game.step([{ up: 'KeyA' }, { down: 'Space' }]);
    near(peak(run, 120), 120, 0.1);
    expect(heard('jumped')).toHaveLength(1);
    game.step([{ up: 'Space' }]);
    const [still] = at('hero');
    game.step([{ down: 'Space' }, { up: 'Space' }]);
    near(peak(run, 120), 36, 3);
    expect(at('hero')[0]).toBe(still);
  });

  test.each([
    [3, {}, 1],
    [9, {}, 0],
    [3, { coyoteTime: 0 }, 0],
    [9, { airJumps: 1 }, 1],
  ])('%i steps after an edge, with %j, a press gives %i jumps', async (late, values, jumps) => {
    const { game, step, at, heard } = await play([
      object('cliff', [0, -5], part('static', box(100, 10))),
      hero([0, 21], values),
    ]);
    game.step([{ down: 'ArrowRight' }]);
    while (at('hero')[0] < 60.1) step();
    step(late - 1);
    for (let i = 0; i < 3; i++) for (const event of [{ down: 'Space' }, { up: 'Space' }]) game.step([event]);
    expect(heard('jumped')).toHaveLength(jumps);
  });

  test.each([
    [26, 1],
    [15, 0],
  ])('a press in step %i of a fall of 30 steps gives %i jumps', async (when, jumps) => {
    const { game, step, heard } = await play([floor, hero([0, 143])]);
    step(when);
    game.step([{ down: 'Space' }]);
    step(30);
    expect(heard('jumped')).toHaveLength(jumps);
  });

  test('drop through a one-way platform, and rewind to the same hash', async () => {
    const ledge = object('ledge', [0, 95], part('static', box(400, 10), { oneWay: true }));
    const crate = object('crate', [60, 130], part('dynamic', box(20, 20)));
    const zone = object('zone', [0, 60], part('trigger', box(400, 2)));
    const { game, step, at } = await play([
      floor,
      ledge,
      crate,
      zone,
      hero([0, 121], {}, { pushForce: 3000, evenSpeed: true }),
    ]);
    game.step([{ down: 'ArrowRight' }]);
    step(14);
    const snapshot = takeSnapshot(game);
    const finish = () => {
      game.step([{ down: 'ArrowDown' }, { down: 'Space' }]);
      step(90);
      return hashGame(game);
    };
    const straight = finish();
    near(at('hero')[1], 20.5, 0.1);
    restoreSnapshot(game, snapshot);
    expect(finish()).toBe(straight);
  });
});

test('top-down controls are no faster on a diagonal', async () => {
  const { game, step, at } = await play([
    hero([0, 0], { type: 'topDownControls', acceleration: 0 }, { mode: 'topDown' }),
  ]);
  game.step([{ down: 'ArrowUp' }, { down: 'ArrowRight' }]);
  step(59);
  for (const axis of [0, 1]) near(at('hero')[axis], 300 / Math.SQRT2, 0.01);
});

describe('named actions', () => {
  const files = {
    '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
    '/a.bindings.json': { format: 1, bindings: [{ trigger: 'KeyL', action: 'east' }] },
  };

  test('replace the usual keys, and an unknown one is a problem', async () => {
    const { game, world, step, index } = await startGame(
      [floor, hero([0, 21], { right: 'east', left: 'eats' })],
      files,
    );
    const x = (key) => {
      game.step([{ down: key }]);
      step(10);
      return world.transforms.worldPosition(world.find('/hero'))[0];
    };
    expect(x('ArrowRight')).toBe(0);
    expect(x('KeyL')).toBeGreaterThan(20);
    expect(index.problems()).toMatchObject([{ field: 'left', message: expect.stringContaining('action "eats"') }]);
  });

  test('follow a rename', () => {
    const { project, index } = createProject([hero([0, 0], { right: 'east' })], files);
    project.execute([{ op: 'setData', file: '/a.bindings.json', field: 'bindings[0].action', value: 'go' }], {
      document: MAIN,
    });
    expect(index.scene(MAIN).get('hero').components[2].values.right).toBe('go');
  });
});

test('controls with no mover, or with one of the other kind, are a problem', () => {
  const objects = [hero([0, 0], {}, { mode: 'topDown' }), object('b', [0, 0], { id: 'c', type: 'topDownControls' })];
  expect(
    createProject(objects)
      .index.problems()
      .map(({ object }) => object),
  ).toEqual(['hero', 'b']);
});

test('controls that are switched off are no problem, whatever the mover', () => {
  const { index } = createProject([hero([0, 0], { enabled: false }, { mode: 'topDown' })]);
  expect(index.problems()).toEqual([]);
});

test('in pixel art, a character is drawn touching the floor and the walls on both sides', async () => {
  const walls = [-100, 100].map((x) => object(`wall${x}`, [x, 50], part('static', box(20, 100))));
  const files = { '/diorama.json': { format: 1, pixelArt: true, designSize: [320, 180] } };
  const { game, world, step } = await startGame([floor, ...walls, hero([0, 30])], files);
  const drawn = () =>
    world.transforms
      .worldPosition(world.find('/hero'))
      .slice(0, 2)
      .map((at) => snapToPixel(at, 1));
  game.step([{ down: 'KeyA' }]);
  step(90);
  expect(drawn()).toEqual([-80, 20]);
  game.step([{ up: 'KeyA' }, { down: 'KeyD' }]);
  step(90);
  expect(drawn()).toEqual([80, 20]);
});

test('following the instance of a prefab, and not the body in it, is a problem with a cure', () => {
  const followers = ['followTarget', 'navigationAgent'].map((type) =>
    object(type, [0, 0], { id: 'c', type, target: 'knight' }),
  );
  const { index, project } = createProject(
    [
      { id: 'knight', prefab: '/hero.prefab.json' },
      ...followers,
      object('level', [0, 0], { id: 'area', type: 'navigation' }),
    ],
    {
      '/hero.prefab.json': { format: 1, objects: [hero([0, 0])] },
    },
  );
  const problems = index.problems();
  expect(problems.map(({ object, quickFix }) => [object, quickFix?.label]).sort()).toEqual([
    ['followTarget', 'Follow knight/hero'],
    ['navigationAgent', 'Follow knight/hero'],
  ]);
  const cures = problems.map(({ object, component, quickFix }) => ({
    op: 'set',
    object,
    component,
    ...quickFix.set[0],
  }));
  project.execute(cures, { document: MAIN });
  expect(index.problems()).toEqual([]);
});

test("a platformer's heading stays sideways as it falls", async () => {
  const parameters = [{ name: 'facing', type: 'direction', source: 'heading' }];
  const faller = hero([0, 200]);
  faller.components.push({ id: 'machine', type: 'stateMachine', parameters, states: [{ name: 'idle' }] });
  const { game, world, step } = await startGame([floor, faller]);
  game.step([{ down: 'KeyA' }]);
  step(3);
  game.step([{ up: 'KeyA' }]);
  step(60);
  expect(world.components.byId(world.find('/hero'), 'machine').state.values.get('facing')).toBe(180);
});
