import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importFeatures } from '../../../catalog/simulations';
import { Recording } from '../../../replay/recording';
import { Timeline } from '../../../replay/timeline';
import { atlasFiles, cells, flipbook } from '../../../testing/flipbooks';
import { packGlb, stripModel } from '../../../testing/gltf';
import { startLua } from '../../../testing/lua';
import { sampleNamed } from '../../../testing/manual';
import { createProject, startGame } from '../../../testing/projects';
import { box } from '../../../testing/widgets';
import { Game } from '../../../world/game';
import { hashGame } from '../../../world/hash';
import { canSnapshot } from '../../../world/snapshot';

const IMPORTS = `import { addStartupSystem, animator, cancelTasks, defineScript, defineSystem, getEntity, getResource, go, gui, model, msg, Res, sprite, Time, timer, Tween, wait, waitForMessage, waitSteps, waitUntil } from 'diorama'; const say = (...all) => console.log(getResource(Time).frameCount, ...all);`;
const hero = (...components) => [{ id: 'hero', components: [{ id: 'code', file: '/a.ts' }, ...components] }];
const script = (hooks) => `${IMPORTS} export default defineScript({ ${hooks} });`;
const play = (hooks, components = [], files = {}) =>
  startGame(hero(...components), { '/a.ts': script(hooks), ...files });

test('a task waits for seconds, steps, a condition and messages, each to the step', async () => {
  const { step, log, problems, game } = await play(`
    async init(self) {
      await wait(0.5); say('seconds');
      await waitSteps(3); say('steps');
      say(await waitUntil(() => self.steps >= 40 && 'condition'));
      for (const n of [1, 2]) msg.post('.', 'hit', { n });
      for (const _ of [1, 2]) say('message', (await waitForMessage('hit')).n);
      await new Promise((done) => timer.delay(0.1, false, done)); say('timer');
    },
    update(self) { self.steps = (self.steps ?? 0) + 1; }`);
  step(60);
  expect({ log, problems, isIdle: canSnapshot(game) }).toEqual({
    log: ['30 seconds', '33 steps', '40 condition', '40 message 1', '40 message 2', '46 timer'],
    problems: [],
    isIdle: true,
  });
});

test('an animation gives true at its end and false when it is replaced, and still posts its message', async () => {
  const clips = [{ name: 'nod', duration: 0.2, tracks: [] }];
  const { step, log, problems } = await play(
    `async init() {
      say(await go.animate('.', 'position.x', { to: 60, duration: 0.5, easing: 'outQuad' }), go.getPosition().x);
      const replaced = go.animate('.', 'position.y', go.PLAYBACK_LOOP_FORWARD, 1, go.EASING_LINEAR, 1);
      say(await Promise.all([replaced, go.animate('.', 'position.y', { to: 5, duration: 0.1 })]));
      say(await getResource(Tween).to(getEntity(), 'scale.x', 2, 0.1), go.getScale().x);
      say(await sprite.playFlipbook('#sprite', 'jump'));
      say(await animator.play('#animator', 'nod'));
    },
    onMessage(_self, name, { id }) { say(name, id); }`,
    [flipbook(), { id: 'animator', type: 'animator', clips }],
    atlasFiles([{ name: 'jump', frames: cells(1, 2), playback: 'onceForward' }]),
  );
  step(80);
  expect({ log, problems }).toEqual({
    log: [
      ...['12 animation_done nod', '30 true 60', '36 [false,true]', '42 true 2'],
      ...['54 animation_done jump', '54 true', '66 animation_done nod', '66 true'],
    ],
    problems: [],
  });
});

test('the options of go.animate give the state that its positional form gives, in Lua too', async () => {
  const hashOf = async (call) => {
    const { step, game } = await play(`init: () => go.animate('.', 'position.x', ${call})`);
    step(20);
    return hashGame(game);
  };
  expect(await hashOf("{ to: 9, duration: 1, easing: 'inSine', playback: 'loopPingpong', delay: 0.1 }")).toBe(
    await hashOf('go.PLAYBACK_LOOP_PINGPONG, 9, go.EASING_INSINE, 1, 0.1'),
  );
  const { step, log, problems } = await startLua(`function init(self)
    go.animate(".", "position", { to = vmath.vector3(4, 2, 0), duration = 0.1, easing = go.EASING_OUTQUAD,
      on_complete = function() print(go.get_position().y) end })
    timer.delay(0.15, false, function() go.animate(".", "scale.x", { to = 1, duration = 1, easing = "outQuod" }) end)
  end`);
  step(10);
  expect({ log, problems }).toEqual({ log: ['2'], problems: [expect.stringContaining('Did you mean "outQuad"?')] });
});

test('waits follow the time scale, and stand still at 0', async () => {
  const { step, log, game } = await play(
    "init() { wait(0.5).then(() => say('time')); waitSteps(70).then(() => say('steps')); }",
  );
  game.state.timeScale = 0;
  step(100);
  game.state.timeScale = 0.5;
  step(100);
  expect(log).toEqual(['160 time', '170 steps']);
});

test('a task ends with its object or by cancelTasks, and the loser of a race holds nothing up', async () => {
  const { step, log, problems, game, world } = await play(`
    async init() {
      await Promise.race([wait(0.1), waitForMessage('never'), waitUntil(() => false)]);
      timer.delay(0.1, false, () => { wait(0.1).then(() => say('cancelled')); cancelTasks(); });
      timer.delay(0.5, false, async () => { try { for (;;) { await waitSteps(); say('alive'); } } finally { say('finally'); } });
    }`);
  step(30);
  expect(canSnapshot(game)).toBe(true);
  step(7);
  world.destroy(world.find('/hero'));
  step(5);
  expect({ log, problems, isIdle: canSnapshot(game) }).toEqual({ log: ['37 alive'], problems: [], isIdle: true });
});

test('a system awaits too, and hears the messages of an object', async () => {
  const { step, log, problems } = await startGame(hero(), {
    '/a.ts': `${IMPORTS} addStartupSystem(defineSystem([Res(Tween)], async (tween) => {
      await tween.to(getEntity('/hero'), 'position.x', 5, 0.1);
      msg.post('/hero', 'ping', { n: 3 });
      say((await waitForMessage('ping', '/hero')).n);
    }));`,
  });
  step(10);
  expect({ log, problems }).toEqual({ log: ['6 3'], problems: [] });
});

test.each([
  ['async init() { await wait(0);\n\n null.x; }', '/a.ts:3: error: Cannot read'],
  ['init() { wait(0).then(() => {\n throw new Error("late"); }); }', '/a.ts:2: error: late'],
  ['async init() { await waitUntil(() =>\n null.x); }', '/a.ts:2: error: Cannot read'],
  ['async init() {\n await wait(NaN); }', '/a.ts:2: error: wait takes a number of seconds'],
  ['async init() { for (;;) await null; }', 'An endless loop'],
  ['async init() { await WebAssembly.compile(new Uint8Array(0)); }', 'settled outside the game'],
])('the error of a task is reported once, and the game goes on: %s', async (hooks, expected) => {
  const { step, problems, game } = await play(hooks);
  step(3);
  expect({ problems, frame: game.state.frame }).toEqual({ problems: [expect.stringContaining(expected)], frame: 3 });
});

test("the manual's door opens and closes, and its splash screen can be skipped", async () => {
  const { step, world, problems } = await startGame(
    ['door', 'splash'].map((id) => ({ id, components: [{ id: 'code', file: `/${id}.ts` }] })),
    { '/door.ts': sampleNamed('async.ts.0'), '/splash.ts': sampleNamed('async.ts.1') },
  );
  const [door, splash] = [world.find('/door'), world.find('/splash')];
  const seenAfter = (steps) => {
    step(steps);
    return [world.transforms.position(door)[1], world.isAlive(splash)];
  };
  world.post({ to: { world: world.id, entity: door }, name: 'open' });
  expect(seenAfter(60)).toEqual([120, true]);
  world.post({ to: { world: world.id, entity: splash }, name: 'skip' });
  expect([seenAfter(1), seenAfter(130), problems]).toEqual([[120, false], [0, false], []]);
});

test("an extension's load runs before the game, and may wait for what is outside it", async () => {
  const { log, problems } = await startGame([{ id: 'a', components: [{ id: 'c', type: 'probe' }] }], {
    '/probe.ts': `import { defineExtension } from 'diorama';
      const compiled = (async () => WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])))();
      export const Probe = defineExtension({
        name: 'probe',
        load: async () => (await Promise.all([compiled, new Promise((done) => done(1))])).length,
        start: (self) => console.log(self.shared),
      });`,
  });
  expect({ log, problems }).toEqual({ log: ['2'], problems: [] });
});

test('a model and a GUI are awaited too', async () => {
  const { json, binary } = stripModel();
  const { step, log, problems } = await play(
    `async init() { say(await model.playAnim('#model', 'Run', go.PLAYBACK_ONCE_FORWARD));
      const loop = model.playAnim('#model', 'Run', go.PLAYBACK_LOOP_FORWARD); model.cancel('#model'); say(await loop); }`,
    [
      { id: 'model', type: 'model', mesh: '/a.glb' },
      { id: 'hud', file: '/a.gui.json' },
    ],
    {
      '/a.glb': packGlb({ ...json, animations: [{ ...json.animations[0], name: 'Run' }] }, binary),
      '/a.gui.json': {
        format: 1,
        objects: [box('box'), { id: 'logic', components: [{ id: 'code', file: '/hud.ts' }] }],
      },
      '/hud.ts': script(`async init() {
        const box = gui.getNode('box');
        say('gui', await gui.animate(box, 'position.x', 9, gui.EASING_LINEAR, 0.1));
        const lost = gui.animate(box, 'position.x', { to: 0, duration: 1, easing: 'outQuad' });
        gui.deleteNode(box);
        say('gui', await lost);
      }`),
    },
  );
  step(200);
  expect({ log, problems }).toEqual({ log: ['6 gui true', '6 gui false', '60 true', '60 false'], problems: [] });
});

test('await at the top level is refused before the game starts', () => {
  expect(createProject(hero(), { '/a.ts': '\nawait 1;' }).index.problems()).toMatchObject([
    { line: 2, message: expect.stringContaining('cannot await as it loads') },
  ]);
});

describe('under rewind', () => {
  const STEPS = 500;
  const HOP =
    "async function hop() { await go.animate('.', 'position.y', { to: Math.random(), duration: 0.4 }); await wait(0.3); go.set('.', 'position.x', Math.random()); }";

  async function record(hooks) {
    const { game: first, step } = await startGame(hero(), { '/a.ts': script(hooks) + HOP });
    const straight = [hashGame(first)];
    while (straight.length <= STEPS) {
      step();
      straight.push(hashGame(first));
    }
    const features = await importFeatures(first.bundle.features);
    const launch = async () => {
      const game = new Game(first.bundle, features, 0);
      timeline.listenTo(game);
      game.start();
      return game;
    };
    const timeline = new Timeline({ launch }, new Recording({ seed: 0 }));
    await timeline.work();
    while (timeline.frame < STEPS) timeline.record([]);
    return { timeline, straight };
  }

  test.each([
    ['short tasks', 'init() { hop(); timer.delay(1.7, true, hop); }', true],
    ['a task that never ends', 'async init() { for (;;) await hop(); }', false],
    [
      'a promise that is kept in self, and awaited later',
      `init(self) { self.slide = go.animate('.', 'scale.x', { to: 2, duration: 3 }); timer.delay(2.5, false, () => self.slide.then(hop)); }`,
      true,
    ],
  ])('every seek and resume gives the straight hash with %s', async (_name, hooks, usesCheckpoints) => {
    const { timeline, straight } = await record(hooks);
    for (const [frame, resumes] of fc.sample(fc.tuple(fc.nat(STEPS - 1), fc.boolean()), { seed: 3, numRuns: 14 })) {
      timeline.seek(frame);
      await timeline.work();
      expect(hashGame(timeline.game)).toBe(straight[frame]);
      if (resumes) timeline.prepareToRecord();
      await timeline.work();
      while (resumes && timeline.frame < STEPS) timeline.record([]);
      expect(hashGame(timeline.game)).toBe(straight[timeline.frame]);
    }
    expect({ hasDiverged: timeline.hasDiverged, usesCheckpoints: timeline.restores > 0 }).toEqual({
      hasDiverged: false,
      usesCheckpoints,
    });
  });
});
