import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeProblem } from '@diorama/engine/base/problem';
import { importFeatures } from '@diorama/engine/catalog/simulations';
import { runBundle } from '@diorama/engine/world/run';
import { expect, test } from 'vitest';
import { buildGame } from '../cli/inputs';
import { loadProject } from '../projects/load';
import { sceneFiles, writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { readPackageFiles } from './package-files';

function projectWith(files, links) {
  const dir = join(scratchDir(), 'game');
  writeFiles(dir, { ...sceneFiles([{ id: 'a', components: [{ id: 'code', file: '/a.ts' }] }]), ...files });
  for (const [path, target] of Object.entries<string>(links)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    symlinkSync(join(dir, target), join(dir, path), 'junction');
  }
  return dir;
}

async function logOf(loaded) {
  const { bundle, problems } = await buildGame(loaded);
  if (!bundle) return problems.map(describeProblem);
  return (await runBundle(bundle, await importFeatures(bundle.features), { frames: 1 })).log;
}

test("pnpm's links and a workspace's are followed, only what is reached is read, and a later build sees changes", async () => {
  const store = '/node_modules/.pnpm';
  const dir = projectWith(
    {
      '/a.ts': "import a from 'a'; import own from 'own'; console.log(a, own);",
      [`${store}/a@1/node_modules/a/package.json`]: {},
      [`${store}/a@1/node_modules/a/index.js`]: 'module.exports = "a" + require("b");',
      [`${store}/a@1/node_modules/a/unused.js`]: '',
      [`${store}/b@1/node_modules/b/package.json`]: {},
      [`${store}/b@1/node_modules/b/index.js`]: 'module.exports = "b";',
      '/libs/own/package.json': { main: 'own.ts' },
      '/libs/own/own.ts': 'export default "own" as string;',
    },
    {
      '/node_modules/a': `${store}/a@1/node_modules/a`,
      [`${store}/a@1/node_modules/b`]: `${store}/b@1/node_modules/b`,
      '/node_modules/own': '/libs/own',
    },
  );
  const loaded = await loadProject(dir);
  const { imports, files } = loaded.project;
  const [{ readPackages }, asked] = [imports.source, []];
  imports.source.readPackages = (requests) => {
    asked.push(...requests.map(({ path }) => path));
    return readPackages(requests);
  };
  expect(await logOf(loaded)).toEqual(['ab own']);
  expect([...asked, ...files.keys()].filter((path) => path.includes('unused'))).toEqual([]);
  writeFiles(dir, { [`${store}/b@1/node_modules/b/index.js`]: 'module.exports = "bee";' });
  expect(await logOf(loaded)).toEqual(['abee own']);
  rmSync(join(dir, 'node_modules'), { recursive: true });
  expect(await logOf(loaded)).toEqual(
    ['a', 'own'].map((name) => expect.stringContaining(`"${name}" is not installed`)),
  );
});

test('nothing is read from outside the project, from its hidden files, or that is not code', async () => {
  const dir = projectWith(
    {
      '/../outside/index.js': 'secret',
      '/.hidden/index.js': 'secret',
      '/node_modules/.cache/index.js': 'secret',
      '/node_modules/a/key.pem': 'secret',
    },
    { '/node_modules/out': '/../outside', '/node_modules/hidden': '/.hidden' },
  );
  const paths = ['out/index.js', 'hidden/index.js', '.cache/index.js', 'a/key.pem', '../../outside/index.js'];
  const linkFailure = { failure: expect.stringContaining('leads out of the project') };
  expect(
    await readPackageFiles(
      dir,
      paths.map((path) => ({ path: `/node_modules/${path}` })),
    ),
  ).toEqual([linkFailure, linkFailure, null, null, null]);
});
