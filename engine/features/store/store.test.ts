import { expect, test } from 'vitest';
import { testReplay } from '../../replay/replay-test';
import { printed, scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { expectToRewind } from '../../testing/rewinding';
import { hashGame } from '../../world/hash';
import { reloadGame } from '../../world/reload';
import { simulation } from './simulation';

const files = {
  '/diorama.json': {
    format: 1,
    store: [
      { name: 'lives', value: 3 },
      { name: 'bag', value: ['key'] },
    ],
  },
};

test('it starts with the values of the settings, hands out copies, and can start over', async () => {
  const log = await printed(
    `store.get("bag")[1] = "lost"
    print(store.get("bag")[1], store.add("lives", -1), store.add("coins", 5), store.get("none", "default"))
    store.set("lives", nil) store.set("at", vmath.vector3(1, 2, 3))
    print(store.get("lives"), store.get("at").y)
    sys.save("slot", store.get_all()) store.reset()
    print(store.get("lives"), store.get("coins"))
    store.reset(sys.load("slot"))
    print(store.get("coins"))`,
    { files },
  );
  expect(log).toEqual(['key 2 5 default', 'nil 2', '3 nil', '5']);
});

test('both languages share it, through a change of scene, a hot reload and a rewind', async () => {
  const started = await startGame([scripted('a', '/a.lua')], {
    '/a.lua': 'function init() store.set("steps", 100) scene.change("/b.scene.json", { fade = 0 }) end',
    '/b.scene.json': { format: 1, objects: [scripted('b', '/b.ts')] },
    '/b.ts': `import { defineScript, store } from 'diorama';
      export default defineScript({ update() { console.log(store.add('steps', 1)); } });`,
  });
  const { game, step, log } = started;
  step(2);
  const { texts } = game.bundle;
  reloadGame(game, { ...game.bundle, texts: { ...texts, '/b.ts': texts['/b.ts'].replace(', 1)', ', 10)') } });
  expectToRewind(started, 1);
  expect(log).toEqual(['101', '102', '112', '112']);
});

test.each([
  ['store.set("f", { print })', '"f" holds a function'],
  ['store.add("bag", 1)', '"bag" is a table, not a number'],
])('%s is named', (code, message) => expect(printed(code, { files })).rejects.toThrow(message));

test('the editor can look at it without changing the game', async () => {
  const { game } = await startLua('', { files });
  const before = hashGame(game);
  expect(simulation.requests.values(game, null)).toMatchObject([{ name: 'lives', text: '3' }, { text: '["key"]' }]);
  expect(hashGame(game)).toBe(before);
});

test('a replay can expect its values, and says what they are when they differ', async () => {
  const { game } = await startLua('function update() store.add("lives", -1) end', { files });
  const expectations = [
    { store: 'bag', value: ['key'] },
    { frame: 2, store: 'lives', value: 1 },
    { frame: 3, store: 'lives', value: 1 },
    { frame: 3, store: 'gold', value: 0 },
  ];
  const { misses } = await testReplay(game.bundle, game.features, { expect: expectations }, true);
  expect(misses).toEqual([
    { index: 2, actual: 0, message: "At step 3, the store's lives is 0, and should be 1." },
    { index: 3, message: "At step 3, the store's gold is not set, and should be 0." },
  ]);
});
