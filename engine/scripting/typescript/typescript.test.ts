import { describe, expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { formatFile } from '../../document/io/project-file';
import { peekDirector } from '../../features/camera/director';
import { createProject, MAIN, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const LOGIC = { id: 'logic', components: [{ id: 'code', file: '/game.ts' }] };
const CAMERA = { id: 'eye', components: [{ id: 'camera', type: 'camera' }] };
const IMPORTS = `import { addStartupSystem, BlendCurve, Camera, CameraDirector, CameraView, CollisionObject, Commands, defineComponent, defineResource, defineScript, defineSystem, Field, FollowTarget, GetWorld, Input, Messages, msg, ParticleFx, Particles, ProjectionType, Query, Res, setViewTarget, shakeCamera, Sprite, Time, Transform, Tween, TweenTarget, updateCameraAspectRatio } from 'diorama';`;

/** The code begins on line 1, after the imports. */
const play = (code, objects = [], files = {}) =>
  startGame([LOGIC, ...objects], { '/game.ts': IMPORTS + code, ...files });
const problemsOf = (code) => createProject([LOGIC], { '/game.ts': IMPORTS + code }).index.problems();

describe("a project's own component", () => {
  const MOVER = `import { defineComponent, defineSystem, Field, Query, Res, Time, Transform } from 'diorama';
    const FAST = 60 * 2;
    export const Mover = defineComponent('Mover', {
      /** Pixels a second. */
      velocity: { x: FAST, y: 0 },
      glow: Field.color([1, 0, 0, 1]),
      home: Field.entity(),
    });
    export const move = defineSystem([Query(Transform, Mover), Res(Time)], (movers, time) => {
      for (const [, transform, { velocity }] of movers) transform.position.x += velocity.x * time.delta;
    });`;
  const objects = [
    { id: 'a', components: [{ id: 'm', type: 'Mover' }] },
    { id: 'b', components: [{ id: 'm', type: 'Mover', velocity: { x: -30 }, home: 'a' }] },
    { id: 'off', components: [{ id: 'm', type: 'Mover', enabled: false }] },
  ];

  test('gets its fields from the source, and brings its systems into any scene that has one', async () => {
    const { fields } = createProject(objects, { '/mover.ts': MOVER }).index.scene(MAIN).component('a#m').type;
    expect(fields).toMatchObject({
      velocity: { kind: 'record', doc: 'Pixels a second.' },
      glow: { kind: 'color' },
      home: { kind: 'object' },
    });
    const { world, step, game } = await startGame(objects, { '/mover.ts': MOVER });
    step(60);
    expect(['/a', '/b', '/off'].map((id) => world.transforms.position(world.find(id))[0])).toEqual(
      [120, -30, 0].map((x) => expect.closeTo(x, 9)),
    );
    expect(game.bundle.scenes[MAIN].capacity).toEqual({ objects: 3, Mover: 3 });
  });

  test('keeps its tuned values while the module is broken or missing, and has them again once it is back', () => {
    const { project, index } = createProject(objects, { '/mover.ts': MOVER });
    const before = formatFile(project.files.get(MAIN));
    project.execute([{ op: 'setText', file: '/mover.ts', text: `${MOVER}\nlet = ;` }], { document: MAIN });
    expect(index.problems().filter(({ severity }) => severity === 'error')).toMatchObject([
      { file: '/mover.ts', line: 12 },
    ]);
    project.execute([{ op: 'deleteFile', file: '/mover.ts' }], { document: MAIN });
    expect(formatFile(project.files.get(MAIN))).toBe(before);
    project.execute([{ op: 'createFile', file: '/other.ts', text: MOVER }], { document: MAIN });
    expect([index.problems(), index.scene(MAIN).component('b#m').type.name]).toEqual([[], 'Mover']);
  });
});

describe('the camera, from code', () => {
  test('a system spawns one, and another makes it follow', async () => {
    const { world, step, problems } = await play(`
      let hero = -1;
      addStartupSystem(defineSystem([Commands()], (commands) => {
        hero = commands.spawn('hero').insert(Transform, { position: { x: 300, y: 0, z: 0 } }).id();
        commands.spawn().insert(Transform, { position: { x: 0, y: 0, z: 0 } }).insert(Camera, { projectionType: ProjectionType.Orthographic, orthoSize: 200, isActive: true });
      }));
      export const follow = defineSystem([Query(Camera), Commands()], (cameras, commands) => {
        for (const [entity] of cameras) commands.entity(entity).insert(FollowTarget, { target: hero, offsetY: 40, damping: 0 });
      });`);
    step();
    expect([problems, peekDirector(world).currentMain]).toMatchObject([[], { x: 300, y: 40, orthoSize: 200 }]);
  });

  test('a tween zooms it, Space shakes it, and the view converts both ways', async () => {
    const { game, world, step, log } = await play(
      `addStartupSystem(defineSystem([Res(Tween), Query(Camera)], (tween, cameras) => tween.to(cameras.single()[0], TweenTarget.CameraOrthoSize, 270, 0.5)));
      export const react = defineSystem([Res(Input), Res(CameraDirector), Res(CameraView)], (input, director, view) => {
        if (!input.isKeyPressed('Space')) return;
        shakeCamera(director, { amplitude: 16 });
        console.log(view.screenToWorld(input.mouseX, input.mouseY), view.worldToScreen(0, 270), director.currentMain.orthoSize);
      });`,
      [CAMERA],
    );
    step(31);
    game.step([{ pointer: [1920, 540] }, { down: 'Space' }]);
    expect(log).toEqual(['{"x":480,"y":0} {"x":960,"y":0} 270']);
    expect(peekDirector(world).shakes).toMatchObject([{ amplitude: 16 }]);
  });

  test('setup blends to another, and writes the aspect ratio', async () => {
    const { world, step, log } = await play(
      `export function setup(app) {
        updateCameraAspectRatio(app.world, 2);
        console.log(app.world.get(app.world.find('eye'), Camera).aspectRatio);
        app.addSystem(defineSystem([Res(Time)], (time) => {
          if (time.frameCount === 1) setViewTarget(app, app.world.find('far'), { time: 1, curve: BlendCurve.Linear });
        }));
      }`,
      [CAMERA, { ...CAMERA, id: 'far', position: [600, 0, 0] }],
    );
    step(30);
    expect([log, peekDirector(world).currentMain.x]).toEqual([['2'], expect.closeTo(300, 6)]);
  });
});

test('defaults that hold themselves, or double without end, are refused', () => {
  const doubling = Array.from({ length: 30 }, (_, i) => `const a${i + 1} = [a${i}, a${i}];`).join('');
  const messagesOf = (code) =>
    problemsOf(`${code} defineComponent('Big', { big: a30 });`).map(({ message }) => message);
  expect(messagesOf(`const a0 = 0; ${doubling}`)).toEqual([expect.stringContaining('over 100000 values')]);
  expect(messagesOf('const a30 = { inner: a30 };')).toEqual([expect.stringContaining('hold themselves')]);
});

test('a query of a type that no scene has is empty', async () => {
  const { step, game, problems } = await startGame([LOGIC], {
    '/game.ts': `import { defineSystem, Label, Query } from 'diorama';
      export const count = defineSystem([Query(Label)], (labels) => console.log(labels.count()));`,
  });
  const lines = [];
  game.log.subscribe((line) => lines.push(line));
  step(1);
  expect([lines, problems]).toEqual([['0'], []]);
  expect(game.bundle.features).not.toContain('sprite');
});

test("a write to one of the engine's components is checked, at any depth", async () => {
  const { world, step, problems } = await play(
    `export const paint = defineSystem([Query(Sprite)], (sprites) => sprites.forEach((_, sprite) => {
      sprite.tint[3] = 0.5;
      sprite.size = [...sprite.pivot].map((part) => part * 10);
      sprite.blendMode = 'glow';
    }));`,
    [{ id: 'a', components: [{ id: 's', type: 'sprite' }] }],
  );
  step(2);
  expect(world.components.byId(world.find('/a'), 's').data).toMatchObject({
    tint: [1, 1, 1, 0.5],
    size: [5, 5],
    blendMode: 'alpha',
  });
  expect(problems).toEqual([expect.stringMatching(/^\/game.ts:4: error: blendMode must be one of/)]);
});

test('a script has its own properties and the lifecycle, and hears messages', async () => {
  const { step, log, world } = await startGame([{ id: 'a', components: [{ id: 'code', file: '/a.ts', speed: 7 }] }], {
    '/lib/words.ts': 'export const greet = (who: string): string => "hello " + who;',
    '/a.ts': `${IMPORTS} import { greet } from './lib/words';
      export default defineScript({
        properties: { speed: 1, name: 'a' },
        init(self) { msg.post('.', 'ping', { speed: self.speed }); },
        onMessage(self, name, message, sender) { console.log(greet(self.name), name, message.speed, sender.path); },
        update(self) { self.steps = (self.steps ?? 0) + 1; },
        final(self) { console.log('final', self.steps); },
      });`,
  });
  step(3);
  world.destroy(world.find('/a'));
  expect(log).toEqual(['hello a ping 7 /a', 'final 3']);
});

test("a script reaches Lua's modules: input, factories, animation, and a Lua script's properties", async () => {
  const code = `import { defineScript, factory, go, msg } from 'diorama';
    export default defineScript({
      init: () => msg.post('.', 'acquire_input_focus'),
      onInput(_self, action, details) {
        if (action !== 'key_space' || !details.pressed) return;
        const shot = factory.create('#gun', { x: 10, y: 0 }, undefined, { power: 3 });
        go.animate(shot, 'position.x', go.PLAYBACK_ONCE_FORWARD, 70, go.EASING_LINEAR, 0.1, 0, () => console.log(go.getPosition(shot).x, go.get(shot + '#mind', 'power')));
      },
    });`;
  const gun = { id: 'gun', type: 'factory', prototype: '/shot.prefab.json' };
  const { game, step, log, problems } = await startGame(
    [{ id: 'a', components: [{ id: 'code', file: '/a.ts' }, gun] }],
    {
      '/a.ts': code,
      '/shot.lua': 'go.property("power", 1)',
      '/shot.prefab.json': { objects: [{ id: 'shot', components: [{ id: 'mind', file: '/shot.lua' }] }] },
    },
  );
  game.step([{ down: 'Space' }]);
  step(10);
  expect([problems, log]).toEqual([[], ['70 3']]);
});

test('a reload keeps the state, runs the new code, adds new properties, and revives what had failed', async () => {
  const version = (properties, update) => `export default defineScript({
    properties: { ${properties} },
    update(self) { ${update} },
    onReload(self) { console.log('reloaded at', self.count); },
  });`;
  const { game, step, log, problems } = await play(version('count: 0', 'if (++self.count === 2) for (;;);'));
  step(4);
  const { index, readAsset } = createProject([LOGIC], {
    '/game.ts': IMPORTS + version('count: 0, by: 10', 'console.log(self.count += self.by);'),
  });
  reloadGame(game, (await buildBundle(index, { readAsset })).bundle);
  step();
  expect([problems.length, log]).toEqual([1, ['reloaded at 2', '12']]);
});

test('systems spawn bodies and effects, and read their collisions', async () => {
  const { step, log, problems } = await play(
    `const Ball = defineComponent('Ball', { landed: false });
    addStartupSystem(defineSystem([Commands()], (commands) => {
      const ball = commands.spawn('ball').insert(Transform, { position: [0, 100] }).insert(CollisionObject, { shapes: [{ type: 'circle' }] }).insert(Ball).insert(ParticleFx).id();
      Particles.play(ball, Particles.preset('smoke'));
      console.log(Particles.tryValidate({ ...Particles.getDesc(ball), emission: { burst: 3 } }).ok);
    }));
    export const land = defineSystem([Res(Messages), GetWorld()], (messages, world) => {
      for (const { entity, data } of messages.read('collision_response')) {
        if (!world.get(entity, Ball).landed) console.log(world.idOf(entity), 'hit', data.other_id);
        world.get(entity, Ball).landed = true;
      }
    });`,
    [{ id: 'floor', components: [{ id: 'body', type: 'collisionObject', bodyType: 'static' }] }],
  );
  step(40);
  expect([problems, log]).toEqual([[], ['false', '/ball hit /floor']]);
});

test('Math, ** and Date are the same in every run, and a snapshot continues to the same hash in a fresh game', async () => {
  const code = `const Tally = defineResource({ total: 0 });
    export const wander = defineSystem([Res(Tally), Commands()], (tally, commands) => {
      let power = 2;
      for (const i of [1]) power **= (1 + i) ** 2;
      tally.total += Math.sin(Math.random()) ** 1.5 + power;
      commands.spawn().insert(Transform, { position: { x: tally.total, y: Date.now() % 1000 } });
      if (tally.total < 18) console.log(power, new Date().toISOString());
    });`;
  const [first, second] = [await play(code), await play(code)];
  first.step(10);
  const snapshot = takeSnapshot(first.game);
  first.step(10);
  restoreSnapshot(second.game, snapshot);
  second.step(10);
  expect([first.problems, first.log, hashGame(second.game)]).toEqual([
    [],
    ['16 2023-11-14T22:13:20.017Z'],
    hashGame(first.game),
  ]);
});

test.each([
  ['\n\nexport const s = defineSystem([], () => {\n  (undefined as any).x;\n});', '/game.ts:4: error: Cannot read'],
  [
    '\nexport const s = defineSystem([], () => {\n  while (true) try { for (;;); } catch {}\n});',
    '/game.ts:3: error: An endless loop',
  ],
  ['\ndo {} while (true);', '/game.ts:2: error: An endless loop'],
  ['\nconst f = () => f(); export const s = defineSystem([], f);', '/game.ts:2: error: Maximum call stack'],
  [
    '\nexport const s = defineSystem([], () => setTimeout(() => {}));',
    '/game.ts:2: error: setTimeout is not supported',
  ],
  [
    '\nexport const s = defineSystem([Res(Input)], (input) => input.isKeyDown("w"));',
    '/game.ts:2: error: "w" is not a key',
  ],
  ['\nimport { defineSytem } from "diorama"; defineSytem();', 'Did you mean "defineSystem"?'],
])('a failure is reported once with its file and line, and the game goes on (%#)', async (code, expected) => {
  const { step, problems, game } = await play(code);
  step(3);
  expect([problems, game.state.frame]).toEqual([[expect.stringContaining(expected)], 3]);
});

test.each([
  ['\nconst A = defineComponent("A", { n: Math.random() });', 'error', 'without running it'],
  ['\nconst A = defineComponent("A", { id: 1 });', 'error', 'cannot be called "id"'],
  ['\nconst A = defineComponent("sprite", {});', 'error', 'also has a component'],
  ['\nimport fs from "node:fs"; fs;', 'error', '"node:fs" needs Node'],
  ['\nimport "./gone";', 'error', '/gone.ts does not exist'],
  ['\nconst idle = defineSystem([], () => {});', 'warning', 'never runs'],
])('checking finds it without running anything (%#)', (code, severity, words) => {
  expect(problemsOf(`${code} throw new Error("ran");`)).toMatchObject([
    { file: '/game.ts', line: 2, severity, message: expect.stringContaining(words) },
  ]);
});
