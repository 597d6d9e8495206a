import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@diorama/engine/base/limits';
import { filesOfScene } from '@diorama/engine/world/manifest';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { writeProductionProject } from '../../e2e/support/production-project';
import { noisyPng } from '../../e2e/support/synthetic-assets';
import { buildGame } from '../cli/inputs';
import { loadProject } from '../projects/load';
import { filesIn, openExport } from '../testing/exports';
import { writeFiles } from '../testing/files';
import { scratchDir } from '../testing/scratch';
import { writeExport } from './write-export';

/** With four levels it is a large game, and with one a small one. */
function setUp(levelCount = 4) {
  const home = scratchDir();
  const dir = join(home, 'project');
  const { levels } = writeProductionProject(dir, levelCount / 150);
  const prepare = async () => {
    const loaded = await loadProject(dir);
    const { bundle } = await buildGame(loaded);
    return (out, options?) => writeExport({ bundle }, loaded.folder.assets, out, options);
  };
  const web = join(home, 'web');
  return { home, dir, levels, web, prepare, exportTo: async (out = web, options?) => (await prepare())(out, options) };
}

const rewritten = (before, after) => [...after].filter(([name, { written }]) => before.get(name)?.written !== written);

test('a small game is a page, one script and its licences', async () => {
  const { web, exportTo } = setUp(1);
  await exportTo();
  expect([...filesIn(web).keys()]).toEqual(['game.js', 'index.html', 'third-party-licences.txt']);
});

test('a large game gives back every byte, grows by under 5%, and needs few of its packs for one level', async () => {
  const { dir, web, levels, exportTo } = setUp();
  const { game } = await exportTo();
  const { bundle, read, fetched } = await openExport(web);
  for (const path of filesOfScene(bundle, levels[0].scene)) {
    const entry = bundle.manifest[path];
    if (entry) await read(entry, 0, entry.headBytes ?? entry.bytes);
  }
  const stored = [...game.packs.values()].reduce((sum, bytes) => sum + bytes);
  expect([...fetched].reduce((sum, name) => sum + game.packs.get(name), 0)).toBeLessThan(stored / 4);
  for (const [path, entry] of Object.entries(bundle.manifest))
    expect(readFileSync(join(dir, path)).equals(await read(entry, 0, entry.bytes)), path).toBe(true);
  const files = filesIn(web);
  expect(
    [...game.packs.keys()].reduce((sum, name) => sum + files.get(`packs/${name}.js`).bytes, 0) / stored,
  ).toBeLessThan(1.05);
});

test('exporting again rewrites only what changed, mends a pack that was cut short, and leaves the files of others', async () => {
  const { dir, web, levels, exportTo } = setUp();
  await exportTo();
  writeFiles(web, { 'packs/mine.js': '', 'notes.txt': '' });
  const first = filesIn(web);
  expect(await exportTo()).toMatchObject({ writtenBytes: 0 });
  expect(filesIn(web)).toEqual(first);

  writeFiles(dir, { [levels[1].pictures[3]]: noisyPng('another') });
  const { bytes, writtenBytes } = await exportTo();
  const second = filesIn(web);
  // The level's pack, the list of files, and the script that names the list.
  expect(rewritten(first, second)).toHaveLength(3);
  expect(writtenBytes).toBeLessThan(bytes / 4);
  expect(second.size).toBe(first.size);

  const [damaged] = [...second].sort(([, a], [, b]) => b.bytes - a.bytes)[0];
  truncateSync(join(web, damaged), 1000);
  await exportTo();
  expect(rewritten(second, filesIn(web)).map(([name]) => name)).toEqual([damaged]);
});

test('a game that has become small loses its packs, and those inside a project are no part of it', async () => {
  const { dir, exportTo } = setUp();
  const inside = join(dir, 'web');
  await exportTo(inside);
  expect([...(await loadProject(dir)).project.files.keys()].filter((path) => path.startsWith('/web'))).toEqual([]);
  writeFiles(dir, { '/main.scene.json': { format: 1, objects: [] } });
  await exportTo(inside);
  expect(existsSync(join(inside, 'packs'))).toBe(false);
});

test('an export that is cancelled, or whose asset changes or goes meanwhile, leaves the last one as it was', async () => {
  const { dir, web, levels, prepare, exportTo } = setUp();
  await exportTo();
  const before = filesIn(web);
  const picture = levels[2].pictures[0];
  writeFiles(dir, { [picture]: noisyPng('second') });
  const write = await prepare();
  const stop = new AbortController();
  await expect(write(web, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
  writeFileSync(join(dir, picture), noisyPng('second').reverse());
  await expect(write(web)).rejects.toThrow(`${picture} changed while the game was being exported`);
  rmSync(join(dir, picture));
  await expect(write(web)).rejects.toThrow(`${picture} changed while`);
  expect(filesIn(web)).toEqual(before);
});

test("a zip has the folder's files, comes out the same each time, and may be exported over", async () => {
  const { home, web, exportTo } = setUp();
  const zip = join(home, 'game.zip');
  await exportTo();
  await exportTo(zip);
  const first = readFileSync(zip);
  const entries = unzipSync(first);
  expect(Object.keys(entries).sort()).toEqual([...filesIn(web).keys()]);
  for (const [name, bytes] of Object.entries(entries)) expect(readFileSync(join(web, name)).equals(bytes)).toBe(true);
  await exportTo(zip);
  expect(readFileSync(zip).equals(first)).toBe(true);
});

test('a single page over its limit is refused before anything is written', async () => {
  const { home, exportTo } = setUp();
  const { singlePageBytes } = LIMITS;
  Object.assign(LIMITS, { singlePageBytes: 5_000_000 });
  onTestFinished(() => void Object.assign(LIMITS, { singlePageBytes }));
  await expect(exportTo(join(home, 'game.html'))).rejects.toThrow(
    /come to 11 MB.* can hold 5 MB. Export a zip or a folder/,
  );
  expect(existsSync(join(home, 'game.html'))).toBe(false);
});
