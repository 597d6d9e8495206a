import { expect, test } from 'vitest';
import { printed, scripted } from '../testing/lua';
import { createProject, startGame } from '../testing/projects';
import { FEATURES } from './catalog';

const NEWER = FEATURES.filter(({ givesWay }) => givesWay);

test.each(NEWER.flatMap(({ scriptModules }) => scriptModules))(
  "a game's own Lua global %s is what it was",
  async (name) => {
    expect(await printed(`${name} = ${name} or 7 print(${name})`)).toEqual(['7']);
  },
);

test('a local or a key of such a name takes nothing away', async () => {
  const log = await printed(
    'local function f(store) store = store or { store = 1 } end store.set("a", 2) print(store.get("a"))',
  );
  expect(log).toEqual(['2']);
});

test.each(NEWER.flatMap(({ components }) => components.map(({ name }) => name)))(
  "a game's own component type %s is what it was",
  async (name) => {
    const source = `import { Commands, defineComponent, defineSystem, Query } from 'diorama';
      const Own = defineComponent('${name}', { own: 1 });
      export const show = defineSystem([Query(Own), Commands()], (all) => { for (const [, data] of all) console.log(data.own); });`;
    const objects = [{ id: 'a', components: [{ id: 'c', type: name, own: 5 }] }];
    const { log, problems, step, index } = await startGame(objects, { '/own.ts': source });
    step();
    expect([...log, ...problems, ...index.problems()]).toEqual(['5']);
  },
);

test('the name of a type of the first release is still taken', () => {
  const source = `import { defineComponent } from 'diorama'; defineComponent('sprite', {});`;
  const { index } = createProject([scripted('a', '/a.ts')], { '/a.ts': source });
  expect(index.problems()).toMatchObject([{ message: expect.stringContaining('The engine also has') }]);
});
