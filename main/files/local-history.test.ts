import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HISTORY_LIMITS } from '@diorama/engine/host/versions';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchDir } from '../testing/scratch';
import { LocalHistory } from './local-history';

afterEach(() => vi.useRealTimers());

function setUp(limits = {}) {
  const home = scratchDir({ 'game/diorama.json': {} });
  const open = (name = 'game') =>
    new LocalHistory(join(home, 'config'), join(home, name), { ...HISTORY_LIMITS, ...limits });
  const root = join(home, 'config/history');
  const contentsDir = () => join(root, readdirSync(root)[0], 'contents');
  return { home, root, open, contentsDir };
}

const keep = (history, content, path = '/a.txt') => history.keep([{ path, reason: 'written', by: 'editor', content }]);
const textsIn = async (history) =>
  Promise.all((await history.list()).map(async ({ id }) => String((await history.read(id)).bytes)));

it('stores the same content once, and lists the newest first', async () => {
  const { open, contentsDir } = setUp();
  const history = open();
  for (const text of ['one', 'two', 'one']) await keep(history, text);
  await keep(history, 'two', '/b.txt');
  expect(await textsIn(open())).toEqual(['two', 'one', 'two', 'one']);
  expect(readdirSync(contentsDir())).toHaveLength(2);
});

it('loses nothing when several writers share it', async () => {
  const { open } = setUp();
  const writers = [open(), open(), open()];
  await Promise.all(Array.from({ length: 30 }, (_, i) => keep(writers[i % 3], `version ${i}`)));
  expect(new Set(await textsIn(writers[0])).size).toBe(30);
});

it.each([{ totalBytes: 100 }, { versions: 10 }])('drops the oldest past %o, and says so', async (limits) => {
  const { open, contentsDir } = setUp(limits);
  const history = open();
  const texts = [...'abcdefghijk'].map((letter) => letter.repeat(10));
  const warnings = [];
  for (const text of texts) warnings.push(await keep(history, text));
  expect(warnings).toEqual([...Array(10).fill([]), [expect.stringMatching(/is full .* dropped the oldest 2/)]]);
  expect(await textsIn(history)).toEqual(texts.slice(2).reverse());
  expect(readdirSync(contentsDir())).toHaveLength(9);
});

it('says that a file is too large to keep', async () => {
  const history = setUp({ fileBytes: 3 }).open();
  expect(await keep(history, 'four')).toEqual([expect.stringMatching(/^\/a.txt is over .* keeps no copy/)]);
  expect(await history.list()).toEqual([]);
});

it('counts age from when a version was overwritten, and clears out projects that are no longer used', async () => {
  const { open, home, root } = setUp();
  const passDays = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
  mkdirSync(join(home, 'other'));
  await keep(open('other'), 'forgotten');
  await keep(open(), 'expires', '/b.txt');
  await keep(open(), 'saved long ago');
  passDays(29);
  await open().keep([{ path: '/a.txt', reason: 'overwritten', by: 'editor', content: 'saved long ago' }]);
  expect(await textsIn(open())).toEqual(['saved long ago', 'expires']);
  passDays(2);
  await keep(open(), 'new');
  expect(await textsIn(open())).toEqual(['new', 'saved long ago']);
  expect(readdirSync(root)).toHaveLength(1);
});

it('refuses damaged content, and mends it when the same is kept again', async () => {
  const { open, contentsDir } = setUp();
  await keep(open(), 'whole');
  writeFileSync(join(contentsDir(), readdirSync(contentsDir())[0]), 'wrong');
  await expect(textsIn(open())).rejects.toThrow('is damaged');
  await keep(open(), 'whole');
  expect(await textsIn(open())).toEqual(['whole', 'whole']);
});

it('follows a folder that was renamed while closed, and not a copy until it is told to', async () => {
  const { open, home } = setUp();
  await keep(open(), 'one');
  renameSync(join(home, 'game'), join(home, 'renamed'));
  expect(await textsIn(open('renamed'))).toEqual(['one']);
  cpSync(join(home, 'renamed'), join(home, 'copy'), { recursive: true });
  const copy = open('copy');
  await keep(copy, 'two');
  expect(await textsIn(copy)).toEqual(['two']);
  rmSync(join(home, 'renamed'), { recursive: true });
  await copy.adopt(join(home, 'renamed'));
  expect(await textsIn(copy)).toEqual(['two', 'one']);
});
