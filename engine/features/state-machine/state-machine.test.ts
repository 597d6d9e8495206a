import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { formatFile } from '../../document/io/project-file';
import { mergeFiles } from '../../document/merge/merge';
import { ATLAS, atlasFiles, cells, flipbook, plainLines } from '../../testing/flipbooks';
import { startLua } from '../../testing/lua';
import { box, floor, MOVER, part } from '../../testing/physics';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { angleBetween, DIRECTIONS, facingIn, SET_SIZES } from './directions';

const STEP_EVENT = { events: [{ name: 'step', frame: 'cell_2' }] };
const files = {
  ...atlasFiles([
    { name: 'idle' },
    { name: 'run', ...STEP_EVENT },
    { name: 'run_up', fps: 5, ...STEP_EVENT },
    { name: 'hit', frames: cells(1, 2), playback: 'onceForward' },
  ]),
  '/diorama.json': { format: 1, inputBindings: '/a.bindings.json' },
  '/a.bindings.json': {
    format: 1,
    bindings: Object.entries({ KeyA: 'left', KeyD: 'right', KeyW: 'up', Space: 'fire' }).map(([trigger, action]) => ({
      trigger,
      action,
    })),
  },
};
const when = (parameter, is?, value?) => ({ parameter, is, value });
const to = (name, ...conditions) => ({ to: name, conditions });
const state = (name, transitions = [], more = {}) => ({ name, animation: name, transitions, ...more });
const machine = (values) => ({ id: 'machine', type: 'stateMachine', ...values });
const hero = (values, ...others) => [{ id: 'hero', components: [flipbook(), machine(values), ...others] }];

const HERO = {
  parameters: [
    { name: 'speed', source: 'speed' },
    { name: 'fire', type: 'trigger', source: 'action', action: 'fire' },
    { name: 'facing', type: 'direction', source: 'heading' },
  ],
  states: [
    state('idle', [to('run', when('speed', 'above', 10))]),
    state('run', [to('idle', when('speed', 'atMost', 10))], { directions: 'four', up: 'run_up' }),
    state('hit', [{ to: 'idle', atEnd: true }]),
  ],
  anyState: { transitions: [to('hit', when('fire'))] },
};

async function play(objects) {
  const run = await startGame(objects, files);
  const find = (name) => run.game.worlds[0].components.all({ name })[0];
  const events = [];
  run.world.components.observe(
    { name: 'sprite' },
    { message: (_, { name, data }) => name === 'animation_event' && events.push(data.id.text) },
  );
  const walk = (dx, dy, steps = 1) => {
    for (let i = 0; i < steps; i++) {
      const { transforms } = run.game.worlds[0];
      const [x, y] = transforms.position(find('sprite').entity);
      transforms.setPosition(find('sprite').entity, x + dx, y + dy);
      run.step();
    }
  };
  const tap = (key = 'Space') => run.game.step([{ down: key }, { up: key }]);
  const shown = () =>
    `${find('stateMachine').state.current} ${find('sprite').data.animation}${find('sprite').data.flipX ? ' flipped' : ''}`;
  return { ...run, find, events, walk, tap, shown };
}

describe('with no code', () => {
  test('it follows movement and input, and comes back when an animation ends', async () => {
    const { walk, tap, step, shown, problems } = await play(hero(HERO));
    expect(shown()).toBe('idle idle');
    walk(2, 0);
    expect(shown()).toBe('run run');
    walk(-2, 0);
    expect(shown()).toBe('run run flipped');
    tap();
    step(11);
    expect(shown()).toBe('hit hit flipped');
    step(1);
    expect([shown(), problems]).toEqual(['idle idle flipped', []]);
  });

  test('a turn keeps the phase and tells of no event twice, and a diagonal keeps the direction', async () => {
    const { walk, find, events, shown } = await play(hero(HERO));
    walk(2, 0, 8);
    walk(2, 2);
    expect(shown()).toBe('run run');
    walk(0, 2);
    expect(find('sprite').state.seconds / 0.8).toBeCloseTo(9 / 24);
    walk(2, 2);
    expect([shown(), events]).toEqual(['run run_up', ['step']]);
  });

  test('it reads properties, actions as a direction, and events as triggers', async () => {
    const values = {
      parameters: [
        { name: 'grounded', type: 'boolean', source: 'property', component: 'mover', property: 'grounded' },
        { name: 'aim', type: 'direction', source: 'action', left: 'left', right: 'right' },
        { name: 'stepped', type: 'trigger', source: 'message', message: 'step' },
      ],
      states: [
        state('idle', [to('run', when('grounded'))]),
        state('run', [to('hit', when('stepped'))], { directions: 'two' }),
        state('hit'),
      ],
    };
    const [falling] = hero(values, part('kinematic', box(10, 10)), MOVER);
    const { step, tap, shown, find, problems } = await play([floor, { ...falling, position: [0, 30] }]);
    tap('KeyA');
    expect(shown()).toBe('idle idle');
    for (let i = 0; i < 60 && find('stateMachine').state.current === 'idle'; i++) step();
    expect(shown()).toBe('run run flipped');
    step(6);
    expect([shown(), problems]).toEqual(['hit hit flipped', []]);
  });

  test('a property that does not exist is reported once, and the game goes on', async () => {
    const parameters = [{ name: 'p', source: 'property', component: 'sprite', property: 'tnit' }];
    const { step, problems, game } = await play(hero({ parameters, states: [state('idle')] }));
    step(5);
    expect(problems).toEqual([expect.stringMatching(/"p" of a state machine cannot read "tnit".*Did you mean "tint"/)]);
    expect(game.state.frame).toBe(5);
  });

  test("states play an animator's clips at their speed, and a loop ends as it comes round", async () => {
    const clip = (name, playback, x) => ({
      name,
      playback,
      tracks: [{ field: 'position[0]', keys: [{ value: x }, { time: 1, value: x + 60 }] }],
    });
    const states = [
      state('sway', [{ to: 'slide', atEnd: true }], { plays: 'clip', speed: 2 }),
      state('slide', [{ to: 'idle', after: 0.5 }], { plays: 'clip' }),
      state('idle'),
    ];
    const clips = [clip('slide', 'once', 100), clip('sway', 'pingpong', 0)];
    const { step, world } = await play(hero({ states }, { id: 'animator', type: 'animator', clips }));
    const places = [30, 29, 1, 30, 10].map((count) => {
      step(count);
      return Math.round(world.transforms.position(world.find('/hero'))[0]);
    });
    expect(places).toEqual([60, 2, 100, 130, 130]);
  });
});

describe('transitions', () => {
  const FIRE = HERO.parameters.slice(1, 2);

  test('a trigger that nothing takes lapses, and one that waits for the end is kept', async () => {
    const states = [
      state('idle', [{ to: 'hit', after: 0.1 }]),
      state('hit', [{ ...to('run', when('fire')), atEnd: true }]),
      state('run'),
    ];
    const { tap, step, shown } = await play(hero({ parameters: FIRE, states }));
    tap();
    step(30);
    expect(shown()).toBe('hit hit');
    const early = await play(hero({ parameters: FIRE, states, start: 'hit' }));
    early.tap();
    early.step(11);
    expect(early.shown()).toBe('run run');
  });

  test('the any state holds a machine without starting its animation over', async () => {
    const values = {
      parameters: [{ name: 'down', type: 'boolean', isOn: true }],
      states: [state('idle'), state('run', [to('idle')])],
      anyState: { transitions: [to('run', when('down'))] },
    };
    const { step, shown, find } = await play(hero(values));
    step(7);
    expect(shown()).toBe('run run');
    expect(find('sprite').state.seconds).toBeCloseTo(0.1);
  });

  test('any graph ends its step, and a snapshot gives the straight hash', async () => {
    const names = ['idle', 'run', 'hit'];
    const transition = fc.record({
      to: fc.constantFrom(...names),
      atEnd: fc.boolean(),
      conditions: fc.subarray([when('fire'), when('speed', 'above', 10), when('facing', 'facing', 180)]),
    });
    const lists = fc.array(fc.array(transition, { maxLength: 3 }), { minLength: 4, maxLength: 4 });
    const moves = fc.array(fc.tuple(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -1, max: 1 }), fc.boolean()), {
      minLength: 8,
      maxLength: 8,
    });
    await fc.assert(
      fc.asyncProperty(lists, moves, async (transitions, script) => {
        const states = names.map((name, i) => state(name, transitions[i], { directions: 'eight', up: 'run_up' }));
        const { game, walk, tap, problems } = await play(
          hero({ ...HERO, states, anyState: { transitions: transitions[3] } }),
        );
        const run = (some) => {
          for (const [dx, dy, fires] of some) {
            walk(dx, dy, 4);
            if (fires) tap();
          }
          return hashGame(game);
        };
        run(script.slice(0, 4));
        const snapshot = takeSnapshot(game);
        const straight = run(script.slice(4));
        restoreSnapshot(game, snapshot);
        expect([run(script.slice(4)), problems]).toEqual([straight, []]);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test('the time scale slows and stops machines, flipbooks and clips, but for objects that ignore it', async () => {
    const clips = [{ tracks: [{ field: 'position[0]', keys: [{}, { time: 1, value: 60 }] }] }];
    const [slowed] = hero(
      { states: [state('hit', [{ to: 'idle', atEnd: true }]), state('idle')] },
      { id: 'animator', type: 'animator', clips },
    );
    const free = { id: 'free', components: [...slowed.components, { id: 'own', type: 'ignoreTimeScale' }] };
    const { find, world, step } = await play([
      slowed,
      free,
      { id: 'slow', components: [{ id: 't', type: 'timeScale' }] },
    ]);
    const after = (timeScale, count) => {
      find('timeScale').data.scale = timeScale;
      step(count);
      return world.components
        .all({ name: 'stateMachine' })
        .map(({ entity, state }) => `${state.current} ${world.transforms.position(entity)[0].toFixed(1)}`);
    };
    expect(after(0, 12)).toEqual(['hit 0.0', 'idle 12.0']);
    expect(after(0.5, 23)).toEqual(['hit 11.5', 'idle 35.0']);
    expect(after(0.5, 1)).toEqual(['idle 12.0', 'idle 36.0']);
  });

  test('an edit during play reaches the machine, which stays in its state', async () => {
    const { game, walk, shown } = await play(hero(HERO));
    walk(2, 0);
    const { index, readAsset } = createProject(
      hero({ ...HERO, states: HERO.states.with(1, state('run', [], { animation: 'run_up' })) }),
      files,
    );
    reloadGame(game, (await buildBundle(index, { readAsset })).bundle);
    walk(0, 0);
    expect(shown()).toBe('run run_up');
  });
});

test('a full or mirrored direction set faces within half a sector of any heading', () =>
  fc.assert(
    fc.property(
      fc.constantFrom('two', 'four', 'eight'),
      fc.boolean(),
      fc.integer({ min: -720, max: 720 }),
      fc.nat(359),
      (directions, mirror, heading, last) => {
        const drawn = DIRECTIONS.map((name) => [name, mirror && /left/i.test(name) ? '' : name]);
        const facing = facingIn({ ...Object.fromEntries(drawn), animation: '', directions, mirror }, heading, last);
        expect(angleBetween(facing.heading, heading)).toBeLessThanOrEqual(180 / SET_SIZES[directions] + 2);
        expect(facing.isMirrored).toBe(mirror && facing.heading > 90 && facing.heading < 270);
      },
    ),
    { seed: 1 },
  ));

describe('scripts', () => {
  const values = { ...HERO, parameters: HERO.parameters.map(({ name, type }) => ({ name, type })) };
  const components = [flipbook(), machine(values)];

  test('set parameters, ask for the state, force one, and hear of changes', async () => {
    const { log, step, problems } = await startLua(
      `function init()
        statemachine.set("#machine", "speed", 50)
        statemachine.set(".", "facing", vmath.vector3(0, 3, 0))
        print(statemachine.get_state("#machine"), statemachine.get("#machine", "facing"), statemachine.get("#machine", "fire"))
      end
      function on_message(self, id, message)
        if id ~= hash("state_changed") then return end
        print(message.previous, message.id, go.get("#sprite", "animation"))
        if not self.forced then self.forced = true statemachine.set_state("#machine", "hit") end
      end`,
      { components, files },
    );
    step(2);
    expect([problems, plainLines(log)]).toEqual([[], ['idle 90 false', 'idle run run_up', 'run hit hit']]);
  });

  test.each([
    ['set("#machine", "sped", 1)', 'no parameter "sped". Did you mean "speed"'],
    ['set("#machine", "speed", 0/0)', 'takes a finite number'],
    ['set_state("#machine", "rum")', 'no state "rum". Did you mean "run"'],
  ])('%s is an error', async (call, message) => {
    const { problems } = await startLua(`function init() statemachine.${call} end`, { components, files });
    expect(problems).toEqual([expect.stringContaining(message)]);
  });

  test('TypeScript has the same', async () => {
    const code = `import { statemachine } from 'diorama'; export function setup() { statemachine.trigger('/hero', 'fire'); }`;
    const { step, world, problems } = await startGame(hero(values, { id: 'code', file: '/main.ts' }), {
      ...files,
      '/main.ts': code,
    });
    step(1);
    expect([problems, world.components.all({ name: 'stateMachine' })[0].state.current]).toEqual([[], 'hit']);
  });
});

describe('as a document', () => {
  const set = (field, value) => ({ op: 'set', object: 'hero', component: 'machine', field, value });
  const machineIn = (file) => JSON.parse(formatFile(file)).objects[0].components[1];

  test('mistakes are named', () => {
    const states = [
      state('idle', [to('run')]),
      state('run', [to('idle'), to('hti', when('sped'))], { animation: 'rum' }),
      state('hit', [], { plays: 'clip' }),
    ];
    const parameters = [{ name: 'speed', source: 'action', action: 'fier' }];
    const { index } = createProject(hero({ states, parameters }), files);
    expect(index.problems().map(({ message }) => message)).toEqual([
      expect.stringContaining('no state "hti"'),
      expect.stringContaining('no parameter "sped". Did you mean "speed"'),
      expect.stringContaining('idle > run > idle is a loop'),
      expect.stringMatching(/"run" cannot play "rum".*Did you mean "run"/),
      expect.stringContaining('hero has no animator'),
      expect.stringContaining('No binding has the action "fier". Did you mean "fire"'),
    ]);
  });

  test('states, parameters, animations, clips, actions and components are followed through renames', () => {
    const states = [...HERO.states, state('wave', [], { plays: 'clip', animation: 'run' })];
    const objects = hero(
      { ...HERO, states, start: 'run', sprite: { component: 'sprite' } },
      { id: 'animator', type: 'animator', clips: [{ name: 'run' }] },
    );
    const script = 'statemachine.set_state("#machine", "run") statemachine.get("#machine", "speed")';
    const { project, index } = createProject(objects, { ...files, '/a.lua': script });
    const edit = (file, field, value) => project.execute([{ op: 'setData', file, field, value }], { document: file });
    project.execute([set('states[1].name', 'move'), set('parameters[0].name', 'pace')], { document: MAIN });
    edit(ATLAS, 'animations[1].name', 'dash');
    edit(ATLAS, 'animations[2].name', 'climb');
    edit('/a.bindings.json', 'bindings[3].action', 'shoot');
    project.execute(
      [
        { ...set('clips[0].name', 'hello'), component: 'animator' },
        { op: 'rename', object: 'hero', component: 'sprite', to: 'art' },
      ],
      { document: MAIN },
    );
    expect(machineIn(project.files.get(MAIN))).toMatchObject({
      start: 'move',
      sprite: { component: 'art' },
      parameters: [{}, { action: 'shoot' }, {}],
      states: [
        { transitions: [to('move', when('pace', 'above', 10))] },
        { animation: 'dash', up: 'climb' },
        {},
        { animation: 'hello' },
      ],
    });
    expect(project.files.get('/a.lua').text).toBe(script.replace('"run"', '"move"').replace('"speed"', '"pace"'));
    expect(index.problems()).toEqual([]);
  });

  test('branches that edit, add and rename different states merge cleanly', () => {
    const versions = [
      [],
      [set('states', [...HERO.states, state('jump', [], { animation: 'run' })]), set('states[0].position', [40, 0])],
      [set('states[2].name', 'strike'), set('states[1].transitions[0].after', 0.2)],
    ].map((commands) => {
      const { project } = createProject(hero(HERO), files);
      expect(project.execute(JSON.parse(JSON.stringify(commands)), { document: MAIN }).ok).toBe(true);
      return project;
    });
    const { file, conflicts } = mergeFiles(
      { project: versions[1], path: MAIN },
      versions.map((project) => project.files.get(MAIN)),
    );
    expect(conflicts).toEqual([]);
    expect(machineIn(file)).toMatchObject({
      states: [{ position: [40, 0] }, { transitions: [{ after: 0.2 }] }, { name: 'strike' }, { name: 'jump' }],
      anyState: { transitions: [{ to: 'strike' }] },
    });
  });
});
