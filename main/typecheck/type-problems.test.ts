import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem } from '@diorama/engine/base/problem';
import { samplesIn } from '@diorama/engine/testing/manual';
import { expect, it, vi } from 'vitest';
import { check } from '../cli/check';
import { writeTypes } from '../cli/types';
import { loadProject } from '../projects/load';
import { sceneFiles } from '../testing/files';
import { installStoryPackages, storyJson } from '../testing/packages';
import { scratchDir } from '../testing/scratch';
import { typeErrorsIn } from '../testing/types';
import { typeProblems } from './type-problems';

vi.setConfig({ testTimeout: 60_000 });

const ROOT = join(import.meta.dirname, '../..');
const problemsIn = async (dir) => {
  const { folder, project } = await loadProject(dir);
  return (await typeProblems(folder.dir, project)).map(describeProblem);
};

it('adds type errors to a check as warnings, only when asked, and writes nothing', async () => {
  const dir = scratchDir({
    ...sceneFiles([]),
    '/a.ts': "import { scene } from 'diorama';\nscene.change('/main.scene.json');\nscene.change('/gone.scene.json');",
  });
  const before = readdirSync(dir);
  expect((await check(dir)).result.problems).toEqual([]);
  expect((await check(dir, { types: true })).result.problems).toEqual([
    { severity: 'warning', file: '/a.ts', line: 3, message: expect.stringMatching(/^Type error: .*gone.scene.json/) },
  ]);
  expect(readdirSync(dir)).toEqual(before);
});

it('knows the types of JSON, JavaScript and packages, and reads nothing outside the project', async () => {
  const dir = scratchDir({
    ...sceneFiles([]),
    '/items.json': { sword: { cost: 3 } },
    '/old.js': 'export const twice = (n) => 2 * n;',
    '/node_modules/noise/package.json': { exports: { types: './types/index.d.ts', default: './index.js' } },
    '/node_modules/noise/types/index.d.ts': "export * from './more';",
    '/node_modules/noise/types/more.d.ts': 'export function at(x: number): number;',
    '/a.ts': `import items from './items.json'; import { twice } from '/old.js'; import { at } from 'noise';
      at(twice(items.sword.cost));
      items.sword.price;
      twice(1).length;
      at('1');
      import { far } from 'linked';`,
  });
  symlinkSync(scratchDir({ '/index.d.ts': 'export const far: 1;' }), join(dir, 'node_modules/linked'), 'junction');
  expect((await problemsIn(dir)).map((problem) => problem.split(':')[1])).toEqual(['3', '4', '5', '6']);
});

it.each(['examples/swarm', 'e2e/released/0.1.0/projects/workshop'])('%s has no type errors', async (dir) => {
  expect(await problemsIn(join(ROOT, dir))).toEqual([]);
});

it("the manual's scripts have no type errors, with the packages that they use", () => {
  // Their own tests check these two pages, each with the project that it needs.
  const scripts = samplesIn('ts').filter(
    ({ page, code }) => !['typescript', 'data-tables'].includes(page) && code.includes("from 'diorama';"),
  );
  const dir = scratchDir({ '/story.json': storyJson() });
  installStoryPackages(dir);
  expect(scripts.length).toBeGreaterThan(2);
  expect(
    typeErrorsIn(Object.fromEntries(scripts.map(({ name, code }) => [`/${name}.ts`, code])), undefined, dir),
  ).toEqual([]);
});

it("writes the declarations for an outside editor, and leaves a project's own tsconfig.json", async () => {
  const [bare, own] = [scratchDir(sceneFiles([])), scratchDir({ ...sceneFiles([]), '/tsconfig.json': '{}' })];
  for (const dir of [bare, own]) await writeTypes(dir);
  const read = (dir, path) => readFileSync(join(dir, path), 'utf8');
  expect(read(bare, 'tsconfig.json')).toContain('.diorama/diorama.d.ts');
  expect(read(own, 'tsconfig.json')).toBe('{}');
  expect(read(own, '.diorama/project.d.ts')).toContain('| "/main.scene.json"');
});
