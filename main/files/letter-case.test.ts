import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { editAndSave } from '../cli/edit';
import { loadProject } from '../projects/load';
import { sceneFiles } from '../testing/files';
import { disk, resetDisk } from '../testing/foreign-disk';
import { sheet } from '../testing/reimport';
import { scratchDir } from '../testing/scratch';
import { ProjectWatcher } from './watcher';

vi.mock('node:fs', async (original) => (await import('../testing/foreign-disk')).foreignFs(await original()));
vi.mock('node:fs/promises', async (original) =>
  (await import('../testing/foreign-disk')).foreignPromises(await original()),
);
afterEach(resetDisk);

const MAIN = '/main.scene.json';
const move = (file, to) => ({ op: 'moveFile', file, to });
const sprite = (id, image) => ({ id, components: [{ id: 'sprite', type: 'sprite', image }] });
const LITTER = { '/Art/.DS_Store': 'view', '/Art/Foes/.DS_Store': 'inner view' };

/** A project on a disk that keeps case and ignores it. */
function projectWith(litter = {}) {
  const dir = scratchDir({
    ...sceneFiles([sprite('a', '/Art/Hero.png'), sprite('b', '/Art/Foes/bat.png')]),
    '/Art/Hero.png': sheet(1, 1),
    '/Art/Foes/bat.png': sheet(2, 1),
    '/Art/Notes.lua': 'return 1',
    ...litter,
  });
  const inside = (folder, name) => {
    try {
      return join(folder, readdirSync(folder).find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
    } catch {
      return join(folder, name);
    }
  };
  disk.resolve = (location) =>
    location.startsWith(`${dir}/`)
      ? location
          .slice(dir.length + 1)
          .split('/')
          .reduce(inside, dir)
      : location;
  return dir;
}

const contentsOf = (dir) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true })
      .map(String)
      .filter((path) => !path.startsWith('.diorama') && statSync(join(dir, path)).isFile())
      .map((path) => [
        path,
        path.endsWith('.json')
          ? JSON.parse(readFileSync(join(dir, path), 'utf8'))
          : readFileSync(join(dir, path), 'latin1'),
      ]),
  );
/** What `contentsOf` gives once a name has changed, in paths and in references alike. */
const renamed = (contents, from, to) => JSON.parse(JSON.stringify(contents).replaceAll(from, to));
const edit = async (dir, ...commands) => editAndSave(await loadProject(dir), MAIN, commands);

describe.each([
  ['only its own files', {}],
  ['files that are no part of it', LITTER],
])('a project with %s', (_name, litter) => {
  test.each([
    ['Art/', 'art/'],
    ['Art/Foes/', 'Art/FOES/'],
    ['Art/Hero.png', 'Art/hero.png'],
    ['Art/Notes.lua', 'Art/notes.lua'],
  ])('renames %s to %s, and an undo after the save restores it', async (from, to) => {
    const dir = projectWith(litter);
    const before = contentsOf(dir);
    const loaded = await loadProject(dir);
    expect((await editAndSave(loaded, MAIN, [move(`/${from}`, `/${to}`)])).result.problems).toEqual([]);
    expect(contentsOf(dir)).toEqual(renamed(before, from, to));

    const { project, folder } = loaded;
    const stamps = new Map((await folder.list()).map(({ path, stamp }) => [path, stamp]));
    project.undo(MAIN);
    await editAndSave({ ...loaded, stamps }, MAIN, []);
    expect(contentsOf(dir)).toEqual(before);
  });

  test('is wholly old or wholly new after a crash at any point of a rename', async () => {
    const outcomes = new Set();
    for (let steps = 0, isOver = false; !isOver; steps++) {
      const dir = projectWith(litter);
      const before = contentsOf(dir);
      let left = steps;
      disk.beforeChange = (_change, ...locations) => {
        if (locations.some((each) => each.startsWith(dir)) && left-- <= 0) throw new Error('Killed.');
      };
      await edit(dir, move('/Art/', '/art/')).catch(() => {});
      isOver = left >= 0;
      disk.beforeChange = () => {};
      const { project, index } = await loadProject(dir);
      const isNew = project.files.has('/art/Hero.png');
      outcomes.add(isNew);
      expect({ steps, problems: index.problems(), contents: contentsOf(dir) }).toEqual({
        steps,
        problems: [],
        contents: isNew ? renamed(before, 'Art/', 'art/') : before,
      });
    }
    expect([...outcomes]).toEqual([false, true]);
  });
});

test('a save is taken back whole if the second of two folders cannot be renamed', async () => {
  const dir = projectWith(LITTER);
  const before = contentsOf(dir);
  let folders = 0;
  disk.beforeChange = (change, from) => {
    if (change === 'rename' && statSync(from).isDirectory() && ++folders === 2) throw new Error('Not this one.');
  };
  await expect(edit(dir, move('/Art/', '/art/'), move('/art/Foes/', '/art/foes/'))).rejects.toThrow('Not this one.');
  expect(contentsOf(dir)).toEqual(before);
});

test('a new file gives its case to a folder that the project cannot see', async () => {
  const dir = projectWith({ '/Code/.DS_Store': 'view' });
  await edit(dir, { op: 'createFile', file: '/code/a.lua', text: 'return 2' });
  expect(contentsOf(dir)).toMatchObject({ 'code/a.lua': 'return 2', 'code/.DS_Store': 'view' });
});

test('a file cannot take another case of a folder in which others stay', async () => {
  const dir = projectWith();
  const before = contentsOf(dir);
  await expect(edit(dir, move('/Art/Hero.png', '/art/Hero.png'))).rejects.toThrow(
    '"art" is the folder "Art", which holds /Art/Foes/bat.png',
  );
  expect(contentsOf(dir)).toEqual(before);
});

test('a disk that tells case apart keeps the old folder for what is no part of the project', async () => {
  const dir = projectWith(LITTER);
  resetDisk();
  await edit(dir, move('/Art/', '/art/'));
  expect(Object.keys(contentsOf(dir))).toEqual(expect.arrayContaining(['Art/.DS_Store', 'art/Hero.png']));
});

test('the watcher tells that the old name has gone, although it still leads to the file', async () => {
  const dir = projectWith();
  const loaded = await loadProject(dir);
  const watcher = new ProjectWatcher(loaded.folder);
  onTestFinished(() => watcher.close());
  await watcher.ready;
  const exists = {};
  watcher.events.subscribe((events) => {
    for (const { path, stamp } of events) exists[path] = stamp !== NO_FILE_STAMP;
  });
  await editAndSave(loaded, MAIN, [move('/Art/Hero.png', '/Art/hero.png')]);
  await expect.poll(() => exists, { timeout: 10_000 }).toMatchObject({ '/Art/Hero.png': false, '/Art/hero.png': true });
});
