import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem } from '@diorama/engine/base/problem';
import { blankPng } from '@diorama/engine/testing/imports';
import { expect, it } from 'vitest';
import { loadProject } from '../projects/load';
import { sceneFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { check } from './check';
import { edit } from './edit';
import { importInto } from './import';
import { buildGame } from './inputs';

const PICTURE = blankPng(2, 2);
const holder = (...components) =>
  sceneFiles([{ id: 'a', components: components.map((each, i) => ({ id: `c${i}`, ...each })) }]);
const findings = async (dir) => (await check(dir)).result.problems.map(describeProblem);
const apart = (name) => name.normalize('NFD');

it('names, as a build does, the pictures, sounds, fonts and shaders that no game could load', async () => {
  const pointer = 'version https://git-lfs.github.com/spec/v1\n';
  const dir = scratchDir({
    ...holder(
      { type: 'sprite', image: '/a.png', material: '/a.material.json' },
      { type: 'sprite', image: '/wide.png' },
      { type: 'sound', sound: '/a.ogg' },
      { type: 'label', font: '/a.ttf' },
    ),
    ...Object.fromEntries(['/a.png', '/a.ogg', '/a.ttf'].map((path) => [path, pointer])),
    '/wide.png': blankPng(8193, 1),
    '/a.material.json': { fragment: '/a.frag' },
    '/a.frag': 'out vec4 color;\nvoid main() {\n  color = vec4(1.0)\n}',
  });
  const expected = [
    /^\/a.frag:3: warning: .*; is missing/,
    /^\/a.ogg: warning: .*not a WAV/,
    /^\/a.png: warning: .*not a PNG/,
    /^\/a.ttf: warning: .*not a TrueType/,
    /^\/wide.png: warning: .*over the limit of 8192/,
  ].map((pattern) => expect.stringMatching(pattern));
  expect(await findings(dir)).toEqual(expected);
  expect((await buildGame(await loadProject(dir))).problems.map(describeProblem).sort()).toEqual(expected);
});

it("names a script's path that is wrong only in its case", async () => {
  const script = 'print("no.file")\nsys.load_resource("/Levels/one.txt")';
  const dir = scratchDir({ ...holder({ file: '/a.lua' }), '/a.lua': script, '/levels/one.txt': '' });
  expect(await findings(dir)).toEqual([expect.stringMatching(/^\/a.lua:2: warning: .*write "\/levels\/one.txt"/)]);
});

it('names a key that is written twice', async () => {
  const scene = '{ "objects": [{ "id": "a" }, { "id": "b", "rotation": 1,\n"rotation": 2, },] }';
  const dir = scratchDir({ ...holder(), '/main.scene.json': scene });
  expect(await findings(dir)).toEqual([
    expect.stringMatching(/^\/main.scene.json:2: warning: "rotation" is written twice/),
  ]);
});

it.runIf(process.platform === 'linux')('warns of names that another system cannot hold', async () => {
  const paths = ['/Art/a.txt', '/art/b.txt', '/aux.txt', '/auxiliary.txt', '/what?.txt'];
  const dir = scratchDir({ ...holder(), ...Object.fromEntries(paths.map((path) => [path, ''])) });
  expect(await findings(dir)).toEqual(
    [/\/art and \/Art differ only in case/, /"aux.txt", which Windows keeps/, /what\?.txt" holds one of/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
});

it('takes accents for the same whether or not they are apart from their letters', async () => {
  const dir = scratchDir({
    ...holder({ type: 'sprite', image: '/été/né.png' }, { type: 'sprite', image: apart('/où.png') }),
    [apart('/été/né.png')]: PICTURE,
    [apart('/été/vé.scene.json')]: {},
    '/où.png': PICTURE,
    '/edit.txt': [
      { op: 'addObjects', objects: [{ id: 'b' }] },
      { op: 'moveFile', file: '/été/né.png', to: '/été/b.png' },
    ],
  });
  expect(await findings(dir)).toEqual([]);
  const { bundle } = await buildGame(await loadProject(dir));
  expect(Object.keys(bundle.manifest)).toEqual(['/été/né.png', '/où.png']);
  await edit(dir, { scene: '/été/vé.scene.json', commands: 'edit.txt' });
  expect(readdirSync(join(dir, apart('été'))).sort()).toEqual(['b.png', apart('vé.scene.json')]);
  expect(await findings(dir)).toEqual([]);
});

it('imports a map with a comment on top, whose picture has its accents apart', async () => {
  const tileSet = { firstgid: 1, name: 'a', image: 'né.png', tilewidth: 2, tileheight: 2 };
  const map = { type: 'map', width: 1, height: 1, tilewidth: 2, tileheight: 2, layers: [], tilesets: [tileSet] };
  const dir = scratchDir({
    [apart('/été/a.json')]: `// Mine\n${JSON.stringify(map)}`,
    [apart('/été/né.png')]: PICTURE,
  });
  const { result } = await importInto(join(dir, apart('été')), join(dir, 'made'));
  expect(result).toMatchObject({ problems: [], created: expect.arrayContaining(['/imported/a/né.png']) });
});
