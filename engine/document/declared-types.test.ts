import { expect, test } from 'vitest';
import { createProject, MAIN } from '../testing/projects';
import { commandsOfFix, fixesOf } from './commands/quick-fix';
import { findUsages } from './model/references';

const GUARD = `import { defineComponent } from 'diorama';
export const Guard = defineComponent('Guard', { sight: 1, name: '', stats: { health: 3, title: 'Sir' } });`;

function editing(guard = {}, objects = [], files = {}) {
  const sentry = { id: 'sentry', components: [{ id: 'guard', type: 'Guard', ...guard }] };
  const { project, index } = createProject([sentry, ...objects], { '/guard.ts': GUARD, '/a.lua': '', ...files });
  const run = (...commands) => expect(project.execute(commands, { document: MAIN }).problem).toBeUndefined();
  const fix = (field, label) => {
    const problem = index.problems().find((each) => each.field === field);
    run(
      ...commandsOfFix(
        problem,
        fixesOf(problem).find((each) => each.label === label),
      ),
    );
  };
  return { project, index, run, fix, stored: () => JSON.parse(project.textOf(MAIN)).objects[0].components[0] };
}

test('a file that declares a type is no twin of itself after files are renamed', () => {
  const user = {
    id: 'user',
    components: [
      { id: 'a', file: '/a.lua' },
      { id: 'guard', type: 'Guard' },
    ],
  };
  const { index, run } = editing({}, [user]);
  for (const [file, to] of [
    ['/guard.ts', '/watch.ts'],
    ['/a.lua', '/b.lua'],
    ['/watch.ts', '/code/watch.ts'],
    ['/b.lua', '/c.lua'],
  ]) {
    run({ op: 'moveFile', file, to });
    expect(index.problems()).toEqual([]);
  }
});

test('a component is a usage of the file that declares its type, also where an instance adds it', () => {
  const { project, index, run } = editing({}, [{ id: 'box', prefab: '/box.prefab.json' }], {
    '/box.prefab.json': { objects: [{ id: 'lid' }] },
  });
  const targets = new Set(['/guard.ts']);
  expect(index.usagesOf(targets)).toEqual([{ file: MAIN, object: 'sentry', component: 'guard' }]);
  run({ op: 'addComponent', object: 'box/lid', value: { type: 'Guard' } });
  expect(index.usagesOf(targets).map(({ object }) => object)).toEqual(['sentry', 'box/lid']);
  expect(findUsages(project, targets)).toEqual(index.usagesOf(targets));
});

test('the value of a renamed field can be moved to an unset field that it fits, or dropped', () => {
  const { index, fix, stored } = editing({ range: 9, stats: { hp: 5, rank: 'Lord' } });
  expect(index.problems().map((each) => [each.message, ...fixesOf(each).map(({ label }) => label)])).toEqual([
    [expect.stringContaining('"range"'), 'Move it to sight', 'Drop the value'],
    [expect.stringContaining('"stats.hp"'), 'Move it to health', 'Drop the value'],
    [expect.stringContaining('"stats.rank"'), 'Move it to title', 'Drop the value'],
  ]);
  fix('stats.rank', 'Drop the value');
  fix('stats.hp', 'Move it to health');
  fix('range', 'Move it to sight');
  expect(stored()).toEqual({ id: 'guard', type: 'Guard', sight: 9, stats: { health: 5 } });
  expect(index.problems()).toEqual([]);
});

test('an unknown field can be dropped from the settings and from an object', () => {
  const { index, fix } = editing({}, [], {
    '/diorama.json': { format: 1, name: 'Test', first: 1 },
    [MAIN]: { format: 1, objects: [{ id: 'a', second: 1 }] },
  });
  for (const field of ['first', 'second']) fix(field, 'Drop the value');
  expect(index.problems()).toEqual([]);
});
