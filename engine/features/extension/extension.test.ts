import { expect, test } from 'vitest';
import { buildBundle } from '../../bundle/build';
import { GAUGE_FILES } from '../../testing/extensions';
import { scripted } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { extensionsOf } from './script-module';

const gauge = { id: 'gauge', type: 'gauge', position: [5, 0, 0] };
const own = (body: string) => ({
  '/own.ts': `import { defineExtension, Field } from 'diorama';\nexport default defineExtension({ name: 'own', ${body} });`,
});
const withOwn = [{ id: 'a', components: [{ id: 'own', type: 'own' }] }];

test("the manual's gauge runs, draws and answers its script, the same after a snapshot", async () => {
  const { game, world, step, log, problems } = await startGame([scripted('a', '/fill.lua', [gauge])], GAUGE_FILES);
  step(15);
  const snapshot = takeSnapshot(game);
  const [shape] = extensionsOf(game).shapesOf(world, world.components.all({ name: 'gauge' })[0], 1);
  expect(shape.positions[2]).toBeCloseTo(50);
  step(30);
  expect([...problems, ...log]).toEqual(['0.5\t0.5']);
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  step(30);
  expect([hashGame(game), log.length]).toEqual([straight, 2]);
});

test('TypeScript calls it, gets its message, and can disable it', async () => {
  const source = `import { defineScript, go, msg } from 'diorama'; import { Gauge } from './gauge';
    export default defineScript({
      init() { Gauge.fill('#gauge', 0.1); },
      onMessage(self, name) { console.log(name); Gauge.fill('#gauge', 1); msg.post('#gauge', 'disable'); },
      final() { console.log(go.get('#gauge', 'shown')); },
    });`;
  const { world, step, log, problems } = await startGame([scripted('a', '/a.ts', [gauge])], {
    ...GAUGE_FILES,
    '/a.ts': source,
  });
  step(30);
  world.destroy(world.find('/a'));
  expect([...problems, ...log]).toEqual(['gauge_settled', '0.1']);
});

test('checking and bundling run none of its code', async () => {
  const files = {
    '/own.ts': `globalThis.extensionRan = true;\n${own('fields: { size: 3 }, start: () => ({})')['/own.ts']}`,
  };
  const { index, readAsset } = createProject(withOwn, files);
  const { bundle } = await buildBundle(index, { readAsset });
  expect([index.problems(), bundle?.features.includes('extension'), 'extensionRan' in globalThis]).toEqual([
    [],
    true,
    false,
  ]);
});

test('load may take its time, and drawing cannot move the random numbers on', async () => {
  const body = `fields: {}, async load(files) { return await files.text('/word.txt'); }, start({ shared }) { console.log(shared); return {}; }, draw() { Math.random(); }`;
  const { game, world, log } = await startGame(withOwn, { ...own(body), '/word.txt': 'hello' });
  const before = hashGame(game);
  extensionsOf(game).shapesOf(world, world.components.all({ name: 'own' })[0], 1);
  expect([log, hashGame(game)]).toEqual([['hello'], before]);
});

test('an error in a hook is reported once with its line, and the game goes on', async () => {
  const { game, step, problems } = await startGame(
    withOwn,
    own(`fields: {}, start: () => ({}),\nupdate() { throw new Error('Oops'); }`),
  );
  step(5);
  expect([problems, game.state.frame]).toEqual([['/own.ts:3: error: Oops'], 5]);
});

test.each([
  ['fields: { tint: 1 }', 'has its own "tint"'],
  ['fields: {}, functions: { ...more }', 'Write each function by its name'],
])('a declaration that cannot be used says why (%#)', (body, cause) => {
  expect(createProject([], own(body)).index.problemsOfFile('/own.ts')[0].message).toContain(cause);
});
