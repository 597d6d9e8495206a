import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { disk, resetDisk } from '../testing/foreign-disk';
import { scratchDir } from '../testing/scratch';
import { removeFile, removeIfEmpty } from './patient';
import { ProjectFolder } from './project-folder';

vi.mock('node:fs', async (original) => (await import('../testing/foreign-disk')).foreignFs(await original()));
vi.mock('node:fs/promises', async (original) =>
  (await import('../testing/foreign-disk')).foreignPromises(await original()),
);

const { platform } = process;
const setPlatform = (value) => Object.defineProperty(process, 'platform', { value });

beforeEach(() => {
  setPlatform('win32');
  // Pauses move the clock and take no time.
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.stubGlobal('setTimeout', (then, milliseconds) => {
    vi.setSystemTime(Date.now() + milliseconds);
    return setImmediate(then);
  });
});

afterEach(() => {
  setPlatform(platform);
  vi.unstubAllGlobals();
  vi.useRealTimers();
  resetDisk();
});

/** Each file that is renamed or deleted is held for this long from the first try. */
function hold(milliseconds, code, isHeld = (_location) => true) {
  const since = new Map();
  disk.beforeChange = (change, ...locations) => {
    if (!['rename', 'unlink', 'rm', 'rmdir'].includes(change) || !locations.some(isHeld)) return;
    if (!since.has(locations[0])) since.set(locations[0], Date.now());
    if (Date.now() - since.get(locations[0]) < milliseconds) throw Object.assign(new Error(code), { code });
  };
}

async function start() {
  const dir = scratchDir({ '/a.lua': 'old', '/gone/b.lua': 'b' });
  const folder = await ProjectFolder.open(dir, scratchDir());
  const changes = [
    { path: '/a.lua', content: 'new', stamp: await folder.stampOf('/a.lua') },
    { path: '/c.lua', content: 'c', stamp: NO_FILE_STAMP },
    { path: '/gone/b.lua', stamp: await folder.stampOf('/gone/b.lua') },
  ];
  return { dir, save: () => folder.save(changes, 'edit') };
}

test.each(['EPERM', 'EBUSY', 'EACCES'])('a save and its history outwait five seconds of %s', async (code) => {
  const { dir, save } = await start();
  hold(5000, code);
  expect((await save()).problems).toEqual([]);
  expect(readdirSync(dir)).toEqual(['a.lua', 'c.lua']);
  expect(readFileSync(join(dir, 'a.lua'), 'utf8')).toBe('new');
});

test('a save that gives up names the held file, and changes nothing', async () => {
  const { dir, save } = await start();
  hold(Infinity, 'EBUSY', (location) => location.endsWith('a.lua'));
  await expect(save()).rejects.toThrow(`Another program is holding ${join(dir, 'a.lua')}. Close`);
  expect(readdirSync(dir)).toEqual(['a.lua', 'gone']);
});

test('a deletion that gives up names the held file', async () => {
  const { dir, save } = await start();
  hold(Infinity, 'EPERM', (location) => location.endsWith('b.lua'));
  expect((await save()).problems).toMatchObject([
    { file: '/gone/b.lua', message: expect.stringContaining(`holding ${join(dir, 'gone/b.lua')}, or you have no`) },
  ]);
});

test('nothing waits for a folder that is to stay, nor for a lack of permission on other systems', async () => {
  const { dir } = await start();
  const startedAt = Date.now();
  hold(Infinity, 'EPERM');
  expect(await removeIfEmpty(join(dir, 'gone'))).toBe(false);
  setPlatform('linux');
  await expect(removeFile(join(dir, 'a.lua'))).rejects.toMatchObject({ code: 'EPERM' });
  expect(Date.now()).toBe(startedAt);
});
