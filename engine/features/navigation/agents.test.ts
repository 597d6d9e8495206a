import { expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { scripted } from '../../testing/lua';
import { apart, area, areaOver, MAP, navigate, tileFiles, wall } from '../../testing/navigation';
import { circle, MOVER, object, part } from '../../testing/physics';
import { createProject, MAIN } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { reloadGame } from '../../world/reload';

const agent = (rest = {}) => ({
  id: 'agent',
  type: 'navigationAgent',
  target: 'goal',
  radius: 8,
  stopDistance: 10,
  ...rest,
});
const ROOM = [area(640, 360), wall('wall', [0, 0], 4, 200), object('goal', [200, 0])];
const EAR = { '/ear.lua': 'function on_message(self, id, message) print(id, message.crowded) end' };
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test.each([
  ['its transform', []],
  ['a character mover', [part('kinematic', circle(8)), { ...MOVER, mode: 'topDown' }]],
  ['a dynamic body', [part('dynamic', circle(8), { lockedRotation: true })]],
])('it walks round a wall by %s at its speed, stops short, says so once, and follows on', async (_, parts) => {
  const hero = scripted('hero', '/ear.lua', [...parts, agent()], { position: [-200, 0] });
  const run = await navigate([...ROOM, hero], EAR);
  const { step, at, component, log, world, problems } = run;
  step(30);
  expect(Math.hypot(...component('hero', 'agent').state.velocity)).toBeCloseTo(200);
  expect(apart(at('hero'), [-200, 0])).toBeCloseTo(100, 0);
  expectToRewind(run, 40);
  step(85);
  expect(apart(at('hero'), [200, 0])).toBeCloseTo(10, 0);
  expect(log.filter((line) => line.includes('navigation'))).toEqual([
    expect.stringMatching(/navigation_arrived.*false/),
  ]);
  world.transforms.setPosition(world.find('/goal'), -100, 100);
  step(150);
  expect(apart(at('hero'), [-100, 100])).toBeCloseTo(10, 0);
  expect(problems).toEqual([]);
});

test('with a range, it waits until its target is near, and gives up when that is half as far again', async () => {
  const guard = object('guard', [0, 0], agent({ range: 100, speed: 60 }));
  const run = await navigate([ROOM[0], ROOM[2], guard]);
  const walkedWithGoalAt = (gap) => {
    const [x] = run.at('guard');
    run.world.transforms.setPosition(run.world.find('/goal'), x + gap, 0);
    run.step(10);
    return Math.round(run.at('guard')[0] - x);
  };
  expect([101, 99, 149, 151, 120].map(walkedWithGoalAt)).toEqual([0, 10, 10, 0, 0]);
  walkedWithGoalAt(90);
  expectToRewind(run, 20);
});

test.each(['agent', MOVER.id])('scripts can read all that the editor offers of the %s', async (id) => {
  const parts = [part('kinematic', circle(8)), { ...MOVER, mode: 'topDown' }, agent()];
  const { readings } = createProject([]).project.registry.componentType(parts.find((each) => each.id === id).type);
  const reads = readings.map((name) => `print(go.get("#${id}", "${name}") ~= nil)`);
  const files = { '/a.lua': `function init() ${reads.join(' ')} end` };
  const { log, problems } = await navigate([...ROOM, scripted('hero', '/a.lua', parts)], files);
  expect({ log, problems }).toEqual({ log: readings.map(() => 'true'), problems: [] });
});

test('a door that shuts stops it, and it goes on when that opens', async () => {
  const hero = scripted('hero', '/ear.lua', [agent({ replanInterval: 2 })], { position: [-100, 0] });
  const door = wall('door', [0, 0], 1, 400, { enabled: false });
  const { step, at, component, log, world } = await navigate([ROOM[0], ROOM[2], door, hero], EAR);
  step(25);
  world.components.setEnabled(component('door', 'body'), true);
  step(200);
  expect(at('hero')[0]).toBeLessThan(-8.49);
  expect(log).toEqual([expect.stringContaining('navigation_failed')]);
  world.components.setEnabled(component('door', 'body'), false);
  step(200);
  expect(at('hero')[0]).toBeCloseTo(190);
});

test('scripts send it, read it and stop it, and it stands still with time', async () => {
  const script = `function init(self)
    navigation.move_to("#agent", vmath.vector3(-200, 150, 0))
    timer.delay(0.25, false, function()
      print(go.get("#agent", "status") == hash("moving"), math.floor(go.get("#agent", "velocity").y + 0.5), #navigation.get_path("#agent"))
      navigation.stop("#agent")
    end)
    timer.delay(0.5, false, function()
      print(go.get("#agent", "moving"))
      navigation.follow("#agent", "/goal")
      time.set_scale(0)
    end)
  end`;
  const hero = scripted('hero', '/a.lua', [agent()], { position: [-200, 0] });
  const { step, at, log, problems } = await navigate([...ROOM, hero], { '/a.lua': script });
  step(35);
  const paused = at('hero');
  step(30);
  expect({ log, problems, at: at('hero') }).toEqual({ log: ['true\t200\t1', 'false'], problems: [], at: paused });
});

test('a crowd gets through a narrow door, spreads about its target, and comes to rest clear of walls', async () => {
  const picture = many(15, (y) => `${'.'.repeat(12)}${y === 7 ? '...' : '###'}${'.'.repeat(14)}`);
  const crowd = many(40, (i) => object(`a${i}`, [40 + (i % 5) * 3, 100 + (i >> 3)], agent({ radius: 6, speed: 100 })));
  const run = await navigate([MAP, areaOver(picture), object('goal', [370, 120]), ...crowd], tileFiles(picture));
  const { step, at, component, service, world } = run;
  const places = () => crowd.map(({ id }) => at(id));
  for (let i = 0; i < 900; i++) {
    step();
    if (i === 100) expectToRewind(run, 40);
    expect(places().filter((place) => !service.isWalkable(world, place, 5.5))).toEqual([]);
  }
  const rest = places();
  expect(new Set(crowd.map(({ id }) => component(id, 'agent').state.status))).toEqual(new Set(['arrived']));
  expect(Math.max(...rest.map((place) => apart(place, [370, 120])))).toBeLessThan(90);
  expect(Math.min(...rest.flatMap((a, i) => rest.slice(0, i).map((b) => apart(a, b))))).toBeGreaterThan(11.5);
  step(30);
  expect(Math.max(...places().map((place, i) => apart(place, rest[i])))).toBeLessThan(0.1);
});

test.each([
  ['character movers', [part('kinematic', circle(16)), { ...MOVER, mode: 'topDown' }]],
  ['dynamic bodies', [part('dynamic', circle(16), { lockedRotation: true })]],
])('a crowd of %s that block each other does not wedge in a door', async (_, parts) => {
  const placeOf = (i) => [-400 + (i % 5) * 40, -100 + Math.floor(i / 5) * 40];
  const crowd = many(25, (i) => object(`a${i}`, placeOf(i), ...parts, agent({ radius: 16, stopDistance: 32 })));
  const walls = [wall('upper', [-150, 320], 20, 570), wall('lower', [-150, -320], 20, 570)];
  const { step, at } = await navigate([area(1920, 1080), object('goal', [300, 0]), ...walls, ...crowd]);
  step(800);
  expect(Math.max(...crowd.map(({ id }) => apart(at(id), [300, 0])))).toBeLessThan(200);
});

test.each([
  ['in the open, without overlapping', 300, 14],
  ['in a corridor that fits one', 18, 0],
])('agents that meet head on pass each other %s', async (_, height, least) => {
  const ends = [object('l', [-200, 0]), object('r', [200, 0])];
  const pair = [object('a', [-150, 0], agent({ target: 'r' })), object('b', [150, 0], agent({ target: 'l' }))];
  const { step, at } = await navigate([area(640, height), ...ends, ...pair]);
  const gaps = many(300, () => {
    step();
    return apart(at('a'), at('b'));
  });
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(least);
  expect([at('a')[0] > 185, at('b')[0] < -185]).toEqual([true, true]);
});

test('it rests when its target is deleted, and takes in edits while the game plays', async () => {
  const scene = (speed) => [...ROOM, object('hero', [-200, 0], agent({ speed }))];
  const { game, world, step, component } = await navigate(scene(200));
  const { index, readAsset } = createProject(scene(50));
  reloadGame(game, (await buildBundle(index, { readAsset })).bundle);
  step(2);
  expect(Math.hypot(...component('hero', 'agent').state.velocity)).toBeCloseTo(50);
  world.destroy(world.find('/goal'));
  step();
  expect(component('hero', 'agent').state).toMatchObject({ status: 'idle', velocity: [0, 0] });
});

test('an agent on a platformer is warned of', () => {
  const { index } = createProject([...ROOM, object('hero', [0, 0], part('kinematic', circle(8)), MOVER, agent())]);
  expect(index.problemsOfFile(MAIN)).toMatchObject([
    { component: 'agent', message: expect.stringContaining('Top down') },
  ]);
});

test('with a target group it chases the nearest of that group, until a script stops it', async () => {
  const prey = (id, position) => object(id, position, part('kinematic', circle(4), { group: 'heroes' }));
  const script = 'function on_message(self, id) if id == hash("rest") then navigation.stop("#agent") end end';
  const hunter = scripted('hunter', '/a.lua', [agent({ target: '', targetGroup: 'heroes' })]);
  const { step, at, world } = await navigate([ROOM[0], prey('near', [80, 0]), prey('far', [-200, 0]), hunter], {
    '/a.lua': script,
  });
  step(60);
  expect(at('hunter')[0]).toBeCloseTo(70);
  world.destroy(world.find('/near'));
  step(30);
  world.post({ to: { world: world.id, entity: world.find('/hunter') }, name: 'rest' });
  step(60);
  expect(at('hunter')[0]).toBeCloseTo(-30, 0);
});

test('a body that is up against its target has arrived, however short its stop distance', async () => {
  const solid = [part('kinematic', circle(8)), { ...MOVER, mode: 'topDown' }];
  const { step, component } = await navigate([
    ROOM[0],
    object('goal', [100, 0], ...solid),
    object('a', [0, 0], ...solid, agent({ stopDistance: 2 })),
  ]);
  step(60);
  expect(component('a', 'agent').state.status).toBe('arrived');
});

test.each([
  ['will catch on corners', [...ROOM, object('a', [0, 0], part('dynamic', circle(20)), agent())]],
  ['cannot walk', [...ROOM, object('a', [0, 0], part('static', circle(4)), agent())]],
  ['Add a Navigation area', [ROOM[2], object('a', [0, 0], agent())]],
  [
    'Did you mean "walls"',
    [
      object('level', [0, 0], { id: 'area', type: 'navigation', groups: ['wals'] }),
      wall('w', [0, 0], 4, 4, { group: 'walls' }),
    ],
  ],
])('a set-up that cannot work is told so: %s', (words, objects) => {
  expect(createProject(objects).index.problems()).toMatchObject([{ message: expect.stringContaining(words) }]);
});
