import { expect, test } from 'vitest';
import { describeProblem } from '../../../base/problem';
import { buildBundle } from '../../../bundle/build';
import { bytesOf, createProject, MAIN, startGame } from '../../../testing/projects';
import { reloadGame } from '../../../world/reload';

const OBJECTS = [{ id: 'a', components: [{ id: 'code', file: '/game/a.ts' }] }];

/** The files of a package. */
const pack = (name, manifest, files) =>
  Object.fromEntries(
    Object.entries({ 'package.json': { name: name.split('/node_modules/').at(-1), ...manifest }, ...files }).map(
      ([path, content]) => [`/node_modules/${name}/${path}`, content],
    ),
  );
const esm = (word) => `export default "${word}";`;
const cjs = (word) => `module.exports = "${word}";`;

async function printed(code, files) {
  const { log, problems, step, game } = await startGame(OBJECTS, { '/game/a.ts': code, ...files });
  step(3);
  expect(problems).toEqual([]);
  return { line: log.join('|'), bundle: game.bundle };
}

async function problemsOf(code, files = {}) {
  const { index } = createProject(OBJECTS, { '/game/a.ts': code, ...files });
  await index.readImports();
  return index.problems().map(describeProblem);
}

test("the project's JavaScript and JSON import each other, TypeScript and the engine", async () => {
  const { line, bundle } = await printed(
    `import { defineScript, sys } from 'diorama'; import items, { sword } from './items.json' with { type: 'json' };
    import { spawn, list } from '../lib/make.js';
    export default defineScript({ init: () => console.log(items.sword === sword, list, spawn(), sys.loadResource('/game/items.json')[0]) });`,
    {
      '/game/items.json': '{"sword":{"lore":"/lore.txt"}}',
      '/lore.txt': 'Old.',
      '/lib/make.js': `import { getWorld } from 'diorama'; import { name } from './name'; export { default as list } from './old.cjs';
        export const spawn = () => getWorld().idOf(getWorld().spawn(name));`,
      '/lib/name.ts': 'export const name: string = "made";',
      '/lib/old.cjs': 'sloppy = require("./list"); module.exports = sloppy; delete sloppy;',
      '/lib/list.json': '[1, 2]',
      '/tools/build.js': 'import "node:fs"; this is never read',
    },
  );
  expect(line).toBe('true [1,2] /made {"sword":{"lore":"/lore.txt"}}');
  expect(Object.keys(bundle.manifest)).toContain('/lore.txt');
  expect(Object.keys(bundle.manifest)).not.toContain('/lib/make.js');
});

test.each([
  ['p', pack('p', { main: 'a.js', exports: { node: './a.js', browser: './b.js' } }, { 'b.js': esm('yes') })],
  ['p', pack('p', { exports: { require: './b.cjs' } }, { 'b.cjs': cjs('yes') })],
  ['p/x/y', pack('p', { exports: { './x/*': './dist/*.mjs' } }, { 'dist/y.mjs': esm('yes') })],
  ['p', pack('p', { main: 'a', module: 'b' }, { 'a.js': cjs('no'), 'b/index.js': esm('yes') })],
  ['p', pack('p', { module: 'a.js', browser: 'b.js' }, { 'a.js': esm('no'), 'b.js': cjs('yes') })],
  ['@s/p/sub', pack('@s/p', {}, { 'sub/package.json': { main: '../b.js' }, 'b.js': cjs('yes') })],
  [
    'p',
    pack('p', { imports: { '#w': './w.js' } }, { 'index.js': 'export { default } from "#w";', 'w.js': esm('yes') }),
  ],
  [
    'p',
    pack(
      'p',
      { browser: { fs: false, './io.js': './web.js' } },
      { 'index.js': 'module.exports = require("fs").x || require("./io");', 'io.js': cjs('no'), 'web.js': cjs('yes') },
    ),
  ],
  [
    'p',
    {
      ...pack('p', {}, { 'index.js': 'module.exports = require("events");' }),
      ...pack('events', {}, { 'index.js': cjs('no') }),
      ...pack('p/node_modules/events', {}, { 'index.js': cjs('yes') }),
    },
  ],
  [
    'p',
    pack(
      'p',
      {},
      {
        'index.js': `#!/usr/bin/env node
        (function (root, make) { typeof define === 'function' ? define(make) : typeof exports === 'object' ? module.exports = make() : root.p = make(); })(this, function () {
          try { require('optional'); } catch {}
          return typeof window + typeof Buffer + process.env.NODE_ENV === 'undefinedundefinedproduction' && 'yes';
        });`,
      },
    ),
  ],
])('a package is found as a bundler for browsers would find it (%#)', async (specifier, files) => {
  const code = `import word from '${specifier}'; console.log(word);`;
  expect([await problemsOf(code, files), (await printed(code, files)).line]).toEqual([[], 'yes']);
});

test("a package has the game's Math, Date and promises, by way of the global object too", async () => {
  const { line } = await printed(
    `import { defineScript, wait } from 'diorama'; import { same, later } from 'p';
    export default defineScript({ async init() { console.log(same(Math, Date), await later(wait(0))); } });`,
    pack(
      'p',
      {},
      {
        'index.js': `export const same = (m, d) => [Math === m, globalThis.Math === m, self.Date === d],
          later = async (what) => (await what, (await import('./late.js')).default);`,
        'late.js': esm('late'),
      },
    ),
  );
  expect(line).toBe('[true,true,true] late');
});

const broken = (code, manifest = {}) => pack('p', manifest, { 'index.js': code });

test.each([
  [{}, 'error: The package "p" is not installed. Run "npm install p"'],
  [
    broken('\nrequire("fs"); require("os");'),
    'error: The package "p" needs Node: /node_modules/p/index.js:2 imports "fs"',
  ],
  [broken('import "node:https";'), 'error: The package "p" needs the network'],
  [broken('require("./build/fast.node");'), 'error: The package "p" needs Node'],
  [broken('', { exports: { node: './index.js' } }), 'error: The module "p" needs Node'],
  [broken('', { exports: { './only': './index.js' } }), 'error: /node_modules/p/package.json does not offer "."'],
  [broken('require("q");'), 'imports "q". The package "q" is not installed'],
  [broken('let = = 1;'), 'error: The package "p" cannot be used. /node_modules/p/index.js:1: Syntax error'],
  [{ '/node_modules/p/package.json': '{' }, 'error: /node_modules/p/package.json cannot be read'],
  [
    broken('exports.get = (url) => fetch(url);'),
    'warning: The package "p" needs the network: /node_modules/p/index.js:1 uses fetch',
  ],
  [broken('exports.read = () => require("fs");'), 'warning: The package "p" needs Node'],
  [
    broken('exports.here = () => process.cwd();'),
    'warning: The package "p" needs Node: /node_modules/p/index.js:1 uses process',
  ],
])('a package that cannot work is named at its import, with the reason (%#)', async (files, words) => {
  const problems = await problemsOf(
    '\nimport "p"; import type { T } from "types"; import { U } from "more-types";',
    files,
  );
  expect(problems).toEqual([expect.stringContaining(words)]);
  expect(problems[0]).toMatch(/^\/game\/a.ts:2: /);
});

test.each([
  [
    './item.json',
    { '/game/items.json': '1' },
    '/game/a.ts:1: error: /game/item.json does not exist. Did you mean "/game/items.json"?',
  ],
  ['./a.json', { '/game/a.json': '[\n1,\n]' }, '/game/a.json:3: error: This is not valid JSON'],
  ['./a.csv', { '/game/a.csv': '1' }, '/game/a.ts:1: error: /game/a.csv cannot be imported'],
  [
    './b.js',
    { '/game/b.js': '\nimport "./c.js";', '/game/z.ts': 'import "./b";' },
    '/game/b.js:2: error: /game/c.js does not exist',
  ],
])("a fault in the project's own imports is named once, at its place: %s", async (specifier, files, start) => {
  expect(await problemsOf(`import '${specifier}';`, files)).toEqual([expect.stringContaining(start)]);
});

test('moving JavaScript and JSON follows into imports, theirs too, and undoes', async () => {
  const { project, index, readAsset } = createProject(OBJECTS, {
    '/game/a.ts': "import './items.json'; import './b'; import '/game/c.js';",
    '/game/items.json': '1',
    '/game/b.js': "import './items.json'; import './c.js';",
    '/game/c.js': "require('./items.json');",
  });
  await index.readImports();
  const texts = async (...paths) =>
    Promise.all(paths.map(async (path) => project.textOf(path) ?? new TextDecoder().decode(await readAsset(path))));
  await project.hold(['/game/items.json', '/game/b.js'], readAsset);
  const outcome = project.execute(
    [
      { op: 'moveFile', file: '/game/items.json', to: '/data/things.json' },
      { op: 'moveFile', file: '/game/b.js', to: '/lib/bee.js' },
    ],
    { document: MAIN },
  );
  await index.readImports();
  expect([outcome, index.problems()]).toMatchObject([{ ok: true, warnings: [] }, []]);
  expect(await texts('/game/a.ts', '/lib/bee.js', '/game/c.js')).toEqual([
    "import '../data/things.json'; import '../lib/bee'; import '/game/c.js';",
    "import '../data/things.json'; import '../game/c.js';",
    "require('../data/things.json');",
  ]);
  project.undo(MAIN);
  expect(await texts('/game/b.js')).toEqual(["import './items.json'; import './c.js';"]);
});

test('a hot reload brings in edited JSON and JavaScript, and keeps the state of a package', async () => {
  const { game, step, log, index } = await startGame(OBJECTS, {
    '/game/a.ts': `import { defineScript } from 'diorama'; import next from 'p'; import tuning from './t.json'; import { word } from './w.js';
      let steps = 0; export default defineScript({ update: () => console.log(++steps, next(), tuning.speed, word) });`,
    '/game/t.json': { speed: 1 },
    '/game/w.js': 'export const word = "old";',
    ...broken('let n = 0; module.exports = () => ++n;'),
  });
  step();
  const edits = { '/game/t.json': { speed: 2 }, '/game/w.js': 'export const word = "new";' };
  const readAsset = async (path) => bytesOf(edits[path]);
  index.project.imports.source = { ...index.project.imports.source, readAsset };
  for (const path in edits) index.project.reload(path, { path, stamp: 'edited' });
  reloadGame(game, (await buildBundle(index, { readAsset })).bundle);
  step();
  expect(log).toEqual(['1 1 1 old', '2 2 2 new']);
});
