import { describe, expect, test } from 'vitest';
import { scripted } from '../../testing/lua';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { TRANSITION } from './change';

const scene = (...objects) => ({ format: 1, objects });
const CAVE = '/cave.scene.json';
const GLOBAL = { '/diorama.json': { format: 1, globalScenes: ['/game.scene.json'] } };
const talker = (name) => `function init() print("${name} init") end function final() print("${name} final") end`;
const paths = ({ worlds }) => worlds.map(({ options }) => options.path);

describe('global scenes', () => {
  const files = {
    ...GLOBAL,
    '/game.scene.json': scene(scripted('hud', '/hud.lua')),
    '/hud.lua': `function init() print("hud init") msg.post("main:/hero", "hello") end
      function update() print("hud update") end
      function on_message(_, id, message) print("hud", id == hash("scene_changed") and message.scene, message.previous) end`,
    '/hero.lua': `function init() print("hero init") end function update() print("hero update") end
      function on_message(_, _, _, sender) print("hello from", sender.path == hash("/hud")) end`,
  };

  test('start and step before the level, which they can address at once', async () => {
    const { log, step, problems } = await startGame([scripted('hero', '/hero.lua')], files);
    step();
    expect([...log, ...problems]).toEqual(['hud init', 'hero init', 'hello from\ttrue', 'hud update', 'hero update']);
  });

  test('stay through a change of scene, and hear of it', async () => {
    const { log, step, game } = await startGame([scripted('hero', '/hero.lua')], {
      ...files,
      '/hero.lua': `function init() scene.change("${CAVE}", { fade = 0 }) end`,
      [CAVE]: scene(),
    });
    step();
    expect(paths(game)).toEqual(['/game.scene.json', CAVE]);
    expect(log).toEqual(['hud init', `hud\t${CAVE}\t${MAIN}`, 'hud update']);
  });

  test('one that is itself played runs once', async () => {
    const { game } = await startGame([], { '/diorama.json': { format: 1, globalScenes: [MAIN, MAIN, ''] } });
    expect(paths(game)).toEqual([MAIN]);
  });

  test('a moved one is followed, and a missing one is named', () => {
    const { project, index } = createProject([], files);
    project.execute([{ op: 'moveFile', file: '/game.scene.json', to: '/all.scene.json' }], { document: MAIN });
    expect(index.settings.globalScenes).toEqual(['/all.scene.json']);
    expect(createProject([], GLOBAL).index.problems()).toMatchObject([{ field: 'globalScenes[0]' }]);
  });
});

describe('scene.change', () => {
  const leaving = (call, files = {}) =>
    startGame([scripted('old', '/old.lua'), scripted('go', '/go.lua')], {
      '/old.lua': talker('old'),
      '/new.lua': talker('new'),
      '/go.lua': `function init() ${call} end`,
      [CAVE]: scene(scripted('new', '/new.lua'), { id: 'hero' }, { id: 'gate', position: [5, 6, 0] }),
      ...files,
    });

  test('fades out, swaps under full cover, and fades in, even while time is stopped', async () => {
    const started = await leaving(
      `time.set_scale(0) print(scene.change("${CAVE}", { fade = 0.05 }), scene.change("${CAVE}"))`,
    );
    const { game, step, log } = started;
    const seen = Array.from({ length: 8 }, () => {
      step();
      return `${game.resource(TRANSITION).cover.toFixed(1)} ${game.mainWorld.name}`;
    });
    expect(seen.join()).toBe('0.3 main,0.7 main,1.0 main,1.0 cave,0.7 cave,0.3 cave,0.0 cave,0.0 cave');
    expect(log).toEqual(['old init', 'true\tfalse', 'old final', 'new init']);
    expect(game.state.timeScale).toBe(1);
  });

  test('rewinds across the change', async () => {
    const started = await leaving(`scene.change("${CAVE}")`);
    started.step(5);
    expectToRewind(started, 60);
    expect(paths(started.game)).toEqual([CAVE]);
  });

  test('works from TypeScript, and puts a traveller at its entrance', async () => {
    const source = `import { defineScript, scene } from 'diorama';
      export default defineScript({ init() { scene.change('${CAVE}', { fade: 0, traveller: 'hero', entrance: 'gate' }); } });`;
    const { game, step } = await startGame([scripted('go', '/go.ts')], {
      '/go.ts': source,
      [CAVE]: scene({ id: 'hero', position: [0, 0, 0.5] }, { id: 'gate', position: [5, 6, 0] }),
    });
    step();
    expect(game.mainWorld.transforms.worldPosition(game.mainWorld.find('/hero'))).toEqual([5, 6, 0.5]);
  });

  test.each([
    [`print("${CAVE}") scene.change("/cav" .. ".scene.json")`, `is not a scene of this game. Did you mean "${CAVE}"?`],
    [`scene.change("${CAVE}", { fade = -1 })`, 'fade must be 0 or more'],
    [`scene.change("${CAVE}", { fad = 1 })`, 'There is no option "fad"'],
    [`scene.change("${CAVE}", { fade = 0, traveller = "hero", entrance = "gat" })`, 'There is no object /gat'],
  ])('%s is named', async (call, message) => {
    const { problems, step } = await leaving(call);
    step();
    expect(problems).toEqual([expect.stringContaining(message)]);
  });

  test('a scene that restarts itself at once takes a step each time, and leaves nothing behind', async () => {
    const { game, step, log } = await leaving('scene.change(scene.get_current(), { fade = 0 })');
    step(50);
    expect({ worlds: game.worlds.length, lines: log.length }).toEqual({ worlds: 1, lines: 101 });
  });

  test('a render script starts again with the new scene', async () => {
    const { step, log, problems } = await leaving(`scene.change("${CAVE}", { fade = 0 })`, {
      '/diorama.json': { format: 1, renderScript: '/a.render.lua' },
      '/a.render.lua': 'function init() print("render init") end function update() render.set_viewport(0, 0, 9, 9) end',
    });
    step(3);
    expect({ inits: log.filter((line) => line === 'render init').length, problems }).toEqual({
      inits: 2,
      problems: [],
    });
  });
});

describe('a scene link', () => {
  const link = (values) => ({ id: 'link', type: 'sceneLink', fade: 0, ...values });
  const body = (values) => ({
    id: 'body',
    type: 'collisionObject',
    shapes: [{ type: 'box', size: [10, 10] }],
    ...values,
  });
  const door = (id, x, values) => ({
    id,
    position: [x, 0, 0],
    components: [body({ bodyType: 'trigger' }), link(values)],
  });
  const hero = (x, speed) => ({
    id: 'hero',
    position: [x, 0, 0],
    components: [body({ gravityScale: 0, linearVelocity: [speed, 0], group: 'hero' })],
  });

  test('takes who touches it to the entrance of the link back, with its camera', async () => {
    const eye = { id: 'eye', components: [{ id: 'follow', type: 'followTarget', target: 'hero' }] };
    const { game, step } = await startGame(
      [hero(0, 100), door('exit', 40, { scene: CAVE, door: 'east', group: 'hero' })],
      {
        [CAVE]: scene(
          hero(0, 0),
          eye,
          door('north', 900, { scene: MAIN, entrance: 'north' }),
          // Arriving inside a trigger does not set it off.
          door('west', 500, { scene: MAIN, door: 'east', entrance: 'west' }),
        ),
      },
    );
    step(90);
    const { mainWorld: world } = game;
    const xs = ['/hero', '/eye'].map((id) => world.transforms.worldPosition(world.find(id))[0]);
    expect({ name: world.name, xs }).toEqual({ name: 'cave', xs: [500, 500] });
  });

  test('lets another group pass', async () => {
    const { game, step } = await startGame([hero(0, 100), door('exit', 40, { scene: CAVE, group: 'boat' })], {
      [CAVE]: scene(),
    });
    step(60);
    expect(paths(game)).toEqual([MAIN]);
  });

  test('goes off after a time, and then on a press', async () => {
    const { game, step } = await startGame(
      [{ id: 'a', components: [link({ scene: CAVE, when: 'timer', seconds: 0.5 })] }],
      {
        [CAVE]: scene({ id: 'a', components: [link({ scene: MAIN, when: 'action', action: 'key_space' })] }),
      },
    );
    const after = (steps, events = []) => {
      game.step(events);
      step(steps - 1);
      return game.mainWorld.name;
    };
    expect([after(30), after(1), after(5, [{ down: 'KeyA' }]), after(2, [{ down: 'Space' }])]).toEqual([
      'main',
      'cave',
      'cave',
      'main',
    ]);
  });

  test('with no trigger, or to a global scene, is named', () => {
    const { index } = createProject(
      [{ id: 'a', components: [link({}), link({ id: 'two', when: 'timer', scene: '/game.scene.json' })] }],
      { ...GLOBAL, '/game.scene.json': scene() },
    );
    expect(index.problems()).toMatchObject([
      { component: 'link', field: 'when' },
      { component: 'two', field: 'scene' },
    ]);
  });
});

describe('a door', () => {
  const body = (bodyType, group = 'default') => ({ id: 'body', type: 'collisionObject', bodyType, group });
  const door = (id, to, more = {}) => ({
    id,
    position: [0, -200],
    components: [body('trigger'), { id: 'link', type: 'sceneLink', scene: to, fade: 0, ...more }],
  });
  const faller = (id, x) => ({ id, position: [x, 0], components: [body('dynamic', 'heroes')] });
  const arrive = async (...inCave) => {
    const cave = scene(door('back', MAIN, { entrance: 'gate' }), { id: 'gate', position: [777, 0] }, ...inCave);
    const run = await startGame([faller('knight', 0), door('out', CAVE)], { [CAVE]: cave });
    for (let i = 0; i < 200 && !paths(run.game).includes(CAVE); i++) run.step();
    return { ...run, world: run.game.mainWorld };
  };

  test('finds a traveller that has another name on the far side, by its group', async () => {
    const { world, problems } = await arrive(faller('hero', 300));
    expect([world.transforms.worldPosition(world.find('/hero'))[0], ...problems]).toEqual([777]);
  });

  test('says so when it cannot tell who has arrived', async () => {
    const { problems } = await arrive(faller('hero', 300), faller('friend', 500));
    expect(problems).toEqual([expect.stringContaining('There is no object /knight')]);
  });

  test('that is a copy of another asks for a name of its own', () => {
    const doors = (name) => [door('a', CAVE, { entrance: 'a' }), door('b', CAVE, { entrance: 'b', door: name })];
    const problemsWith = (name) => createProject(doors(name), { [CAVE]: scene() }).index.problems();
    expect(problemsWith('')).toMatchObject([{ object: 'b', field: 'door' }]);
    expect(problemsWith('east')).toEqual([]);
  });
});
