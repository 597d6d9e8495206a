import { expect, test } from 'vitest';
import { buildBundle } from '../../../bundle/build';
import { createProject, startGame } from '../../../testing/projects';
import { reloadGame } from '../../../world/reload';

const OBJECTS = [{ id: 'a', components: [{ id: 'code', file: '/a.ts' }] }];

/** `edit` reloads with some files replaced, takes a step, and gives what was printed or reported since. */
async function play(first) {
  const { game, step, log, problems } = await startGame(OBJECTS, first);
  let files = first;
  step();
  log.length = 0;
  return async (changes, steps = 1) => {
    files = { ...files, ...changes };
    const { index, readAsset } = createProject(OBJECTS, files);
    reloadGame(game, (await buildBundle(index, { readAsset })).bundle);
    step(steps);
    return [...problems.splice(0), ...log.splice(0)];
  };
}

const counting = (imports, shown) => `import { defineScript } from 'diorama'; ${imports}
  let steps = 0;
  export default defineScript({ update() { console.log(++steps, ${shown}); } });`;

test('an importer keeps its variables and calls the new code, and so does a module that it imports', async () => {
  const edit = await play({
    '/a.ts': counting("import { word } from './words'; import { next } from './ids';", 'word(), next()'),
    '/words.ts': 'export const word = () => "old";',
    '/ids.ts': 'let id = 0; export const next = () => ++id;',
  });
  expect(await edit({ '/words.ts': 'export const word = () => "new";' })).toEqual(['2 new 2']);
  expect(await edit({ '/words.ts': 'export const word = () => "lost"; null.x;' })).toEqual([
    expect.stringContaining('/words.ts:1: error'),
    '3 new 3',
  ]);
  expect(await edit({ '/words.ts': 'export const word = () => "mended";' })).toEqual(['4 mended 4']);
  expect(await edit({ '/a.ts': counting("import { next } from './ids';", 'next()') })).toEqual(['1 5']);
});

test('an importer runs again only if what its top level took is different now', async () => {
  const edit = await play({
    '/a.ts': counting(
      "import { SPEED, other } from './all'; const twice = () => SPEED * 2, fast = twice();",
      'fast, other',
    ),
    '/all.ts': "export * from './tuning';",
    '/tuning.ts': 'export const SPEED = 1;',
  });
  expect(await edit({ '/tuning.ts': 'export const SPEED = 1, other = 7;' })).toEqual(['2 2 7']);
  expect(await edit({ '/tuning.ts': 'export const SPEED = 5, other = 7;' })).toEqual(['1 10 7']);
});

test('a system keeps its variables when the file of its component and resource changes, and a re-exported one is new', async () => {
  const parts = (word) => `import { defineComponent, defineResource, defineSystem } from 'diorama';
    export const Tag = defineComponent('Tag'), Score = defineResource({ n: 0 });
    export const speak = defineSystem([], () => console.log('${word}'));`;
  const edit = await play({
    '/a.ts': "export { count } from './count'; export { speak } from './parts';",
    '/count.ts': `import { defineSystem, Query, Res } from 'diorama'; import { Score, Tag } from './parts'; let n = 0;
      export const count = defineSystem([Query(Tag), Res(Score)], (_, score) => console.log(++n, ++score.n));`,
    '/parts.ts': parts('old'),
  });
  expect(await edit({ '/parts.ts': parts('new') })).toEqual(['2 2', 'new']);
});

test('a waiting task finishes in its old code, with the new code of its imports', async () => {
  const version = (word) => `import { defineScript, waitSteps } from 'diorama'; import { word } from './words';
    export default defineScript({ async init() { await waitSteps(3); console.log('${word}', word); }, onReload() { console.log('reloaded'); } });`;
  const edit = await play({ '/a.ts': version('old'), '/words.ts': 'export const word = "one";' });
  expect(await edit({ '/a.ts': version('new'), '/words.ts': 'export const word = "two";' }, 3)).toEqual([
    'reloaded',
    'old two',
  ]);
});
