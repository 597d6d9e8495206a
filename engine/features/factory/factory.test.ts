import { describe, expect, it } from 'vitest';
import { printed, scripted, startLua } from '../../testing/lua';
import { MAIN, startGame } from '../../testing/projects';
import { Game } from '../../world/game';
import { hashGame } from '../../world/hash';
import { runBundle } from '../../world/run';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const scene = (...objects: unknown[]) => ({ format: 1, objects });
const factory = (prototype: string, values = {}) => ({ id: 'gun', type: 'factory', prototype, ...values });
const settings = (maxCounts: object) => ({ '/diorama.json': { format: 1, name: 'Test', maxCounts } });
const sprite = { id: 'art', type: 'sprite' };

const files = {
  '/shot.prefab.json': scene(scripted('shot', '/shot.lua', [sprite]), {
    id: 'glow',
    parent: 'shot',
    position: [0, 5, 0],
  }),
  '/shot.lua':
    'go.property("power", 1) function init(self) print(go.get_id(), self.power, go.get_world_position("glow")) end',
  '/pair.prefab.json': scene({ id: 'left', position: [-1, 0, 0] }, { id: 'right', position: [1, 0, 0] }),
};

describe('factories', () => {
  const extra = { components: [factory('/shot.prefab.json')], files };

  it('spawn at once, where they are told or where they stand, with properties', async () => {
    const body = `go.set_position(vmath.vector3(7, 0, 0))
      print(factory.create("#gun"))
      factory.create("#gun", vmath.vector3(1, 1, 0), nil, { power = 9 }, 2)`;
    expect(await printed(body, extra)).toEqual([
      'hash: [/instance0] 1 vmath.vector3(7, 5, 0)',
      'hash: [/instance0]',
      'hash: [/instance1] 9 vmath.vector3(1, 11, 0)',
    ]);
  });

  it('spawn on a layer, and a copy is deleted whole', async () => {
    const { world, step, log } = await startLua(
      'function init() go.delete(factory.create_on_layer("#gun", "shots", vmath.vector3(1, 1, 0))) end',
      {
        ...extra,
        objects: [{ id: 'shots', position: [50, 0, 0.5] }],
      },
    );
    expect(log[0]).toContain('vmath.vector3(1, 6, 0.5)');
    step();
    expect(world.descendantsOf().map((entity) => world.idOf(entity))).toEqual(['/hero', '/shots']);
  });

  it('change their prototype only when it is dynamic', async () => {
    const body =
      'factory.set_prototype("#gun", "/pair.prefab.json") factory.create("#gun") print(go.get_position("/instance0/right").x)';
    await expect(printed(body, extra)).rejects.toThrow('Turn on Dynamic prototype');
    expect(
      await printed(body, { files, components: [factory('/shot.prefab.json', { dynamicPrototype: true })] }),
    ).toEqual(['1']);
  });

  it('spawn collections, with properties by id', async () => {
    const components = [factory('/shot.prefab.json', { type: 'collectionFactory' })];
    const body =
      'print(collectionfactory.create("#gun", nil, nil, { [hash("/shot")] = { power = 4 } })[hash("/glow")])';
    expect(await printed(body, { files, components })).toEqual([
      'hash: [/collection0/shot] 4 vmath.vector3(0, 5, 0)',
      'hash: [/collection0/glow]',
    ]);
  });

  it('name the setting when room runs out', async () => {
    const { problems, log } = await startLua('function init() for i = 1, 3 do\nfactory.create("#gun") end end', {
      ...extra,
      files: { ...files, ...settings({ sprite: 2 }) },
    });
    expect(log).toHaveLength(2);
    expect(problems).toEqual([expect.stringMatching(/^\/hero.lua:2: .*Raise maxCounts.sprite/)]);
  });
});

describe('capacity', () => {
  const limits = settings({ objects: 500, sprite: 300, camera: 7, label: 0, script: 40 });
  const eye = { id: 'eye', components: [{ id: 'camera', type: 'camera' }, sprite, { id: 'text', type: 'label' }] };
  const capacityOf = async (objects: unknown[], more = {}) => {
    const { game, world } = await startGame([eye, ...objects], { ...files, ...limits, ...more });
    expect(world.state.objects.capacity).toBe(game.bundle.scenes[MAIN].capacity!.objects);
    return game.bundle.scenes[MAIN].capacity;
  };

  it('is exact without a factory, whatever ordinary scripts do', async () => {
    expect(await capacityOf([scripted('a', '/a.lua')], { '/a.lua': '-- require "ecs"' })).toEqual({
      objects: 2,
      camera: 1,
      sprite: 1,
      label: 1,
      script: 1,
    });
  });

  it('is the maximum for what factories can spawn, followed through prototypes', async () => {
    const nest = {
      '/nest.prefab.json': scene({
        id: 'nest',
        components: [factory('/shot.prefab.json'), { ...factory('/nest.prefab.json'), id: 'again' }],
      }),
    };
    expect(await capacityOf([{ id: 'a', components: [factory('/nest.prefab.json')] }], nest)).toEqual({
      objects: 500,
      sprite: 300,
      script: 40,
      factory: 10_000,
      camera: 1,
      label: 1,
    });
  });

  it('is the maximum throughout for a dynamic prototype or the ecs module, but never below the contents', async () => {
    const everything = { objects: 500, sprite: 300, camera: 7, label: 1 };
    expect(
      await capacityOf([{ id: 'a', components: [factory('/pair.prefab.json', { dynamicPrototype: true })] }]),
    ).toMatchObject(everything);
    expect(
      await capacityOf([scripted('a', '/a.lua')], { '/a.lua': 'require "b"', '/b.lua': 'require "ecs"' }),
    ).toMatchObject(everything);
  });
});

describe('collection proxies', () => {
  const level = {
    components: [{ id: 'proxy', type: 'collectionProxy', collection: '/level.scene.json' }],
    files: {
      '/level.scene.json': scene(scripted('hero', '/level.lua')),
      '/level.lua': `function init(self) self.time = 0 print("level init", msg.url()) end
        function update(self, dt) self.time = self.time + dt end
        function on_message(self, id) print(id) end
        function final(self) print(("%.2f"):format(self.time)) msg.post("main:/hero", "bye") end`,
    },
  };
  const driver = (mode: number) => `
    function init() msg.post("#proxy", "async_load") end
    function on_message(self, id, _, sender)
      print(id)
      if id ~= hash("proxy_loaded") then return end
      msg.post("level:/hero", "hello")
      msg.post(sender, "set_time_step", { factor = 0.5, mode = ${mode} })
      msg.post(sender, "enable")
      timer.delay(1 + 1 / 60, false, function() msg.post("#proxy", "unload") end)
    end`;

  it.each([0, 1])('load, run at their own pace (mode %i) and unload a world of their own', async (mode) => {
    const { game, log, step, problems } = await startLua(driver(mode), level);
    expect(game.worlds).toHaveLength(2);
    step(62);
    expect(problems).toEqual([]);
    expect(log).toEqual([
      'hash: [proxy_loaded]',
      'level init\turl: [level:/hero#script]',
      'hash: [hello]',
      '0.50',
      'hash: [bye]',
      'hash: [proxy_unloaded]',
    ]);
    expect(game.worlds).toHaveLength(1);
  });

  const waiter = `step = 0
    function update()
      step = step + 1
      if step == 1 then msg.post("#proxy", "async_load") msg.post("#proxy", "enable") end
    end
    function on_message(self, id, message) print(step, id, message.progress, collectionproxy.get_progress("#proxy")) end`;
  const reports = new Map([
    [2, 0],
    [4, 0.5],
    [7, 1],
  ]);
  const HEARD = [
    '1\thash: [proxy_loading]\t0\t0',
    '3\thash: [proxy_loading]\t0.5\t0.5',
    '6\thash: [proxy_loading]\t1\t1',
    '6\thash: [proxy_loaded]\tnil\t1',
  ];
  const answersIn = (log) => log.filter((line) => line.includes('proxy_'));

  it('report how far an async_load is, and then do what they were told meanwhile, also after a rewind', async () => {
    const { game, log, problems } = await startLua(waiter, level);
    game.reportsLoad = () => true;
    const stepTo = (frame) => {
      for (let next = game.state.frame + 1; next <= frame; next++)
        game.step(reports.has(next) ? [{ load: { id: 1, progress: reports.get(next) } }] : []);
    };
    stepTo(5);
    expect(game.worlds).toHaveLength(1);
    const snapshot = takeSnapshot(game);
    stepTo(9);
    expect({ problems, heard: answersIn(log), isEnabled: game.worlds[1].state.enabled }).toEqual({
      problems: [],
      heard: HEARD,
      isEnabled: true,
    });
    const hash = hashGame(game);
    restoreSnapshot(game, snapshot);
    stepTo(9);
    expect(hashGame(game)).toBe(hash);
  });

  it('finish an async_load in the step that a replay says, and at once when it says nothing', async () => {
    const { game } = await startLua(waiter, level);
    const heard = async (events) =>
      answersIn((await runBundle(game.bundle, game.features, { frames: 9, replay: { events } })).log);
    expect(await heard([...reports].map(([frame, progress]) => ({ frame, load: { id: 1, progress } })))).toEqual(HEARD);
    expect(await heard([])).toEqual(['1\thash: [proxy_loaded]\tnil\t1']);
  });

  it('come back from a snapshot', async () => {
    const { game, step } = await startLua(driver(0), level);
    step(10);
    const snapshot = takeSnapshot(game);
    step(60);
    const other = new Game(game.bundle, game.features);
    restoreSnapshot(other, snapshot);
    for (let i = 0; i < 60; i++) other.step();
    expect(hashGame(other)).toBe(hashGame(game));
  });

  it('say so when they are not loaded', async () => {
    await expect(printed('msg.post("#proxy", "init")', level)).rejects.toThrow(/hero#proxy: .*not loaded/);
  });
});
