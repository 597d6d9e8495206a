import { describe, expect, test } from 'vitest';
import { browserSaves } from './browser-saves';
import { phoneHost } from './phone';

function storageOf(items = {}) {
  return {
    items,
    isFull: false,
    get length() {
      return Object.keys(items).length;
    },
    key: (i) => Object.keys(items)[i],
    getItem: (key) => items[key] ?? null,
    setItem(key, value) {
      if (this.isFull) throw new DOMException('Full', 'QuotaExceededError');
      items[key] = value;
    },
  };
}

describe('in a browser', () => {
  const open = (storage, settings = {}, path = '/html/3/index.html') =>
    browserSaves({ name: 'Quest', gameId: '', ...settings }, () => storage, path);

  test('saves follow the id through a new path and a new name, and a game that gains an id keeps them', () => {
    const storage = storageOf();
    open(storage).write('a', '1');
    open(storage, { gameId: 'com.a.quest' }).write('b', '2');
    expect(open(storage, { gameId: 'com.a.quest', name: 'Quest II' }, '/other/').read()).toEqual({ a: '1', b: '2' });
    expect(open(storage, { gameId: 'com.b.other', name: 'Other' }).read()).toEqual({});
  });

  test('those of Diorama 0.1 come from the nearest path, and of equal ones from the latest upload', () => {
    const old = (path, name = 'Quest') => [`diorama:${path}:${name}`, JSON.stringify({ from: path })];
    const items = Object.fromEntries([
      old('/html/9/index.html'),
      old('/html/10/index.html'),
      old('/demo/index.html'),
      old('/html/11/', 'A:Quest'),
    ]);
    const from = (path) => open(storageOf({ ...items }), {}, path).read().from;
    expect(['/html/12/index.html', '/html/9/index.html', '/demo/v2.html'].map(from)).toEqual([
      '/html/10/index.html',
      '/html/9/index.html',
      '/demo/index.html',
    ]);
  });

  test('a deleted slot does not come back from an old save', () => {
    const storage = storageOf({ 'diorama:/:Quest': '{"a":"1"}' });
    open(storage).write('a', null);
    expect(open(storage).read()).toEqual({});
  });

  test('two tabs keep each other’s slots, a full store says so, and a damaged item is put aside', () => {
    const storage = storageOf({ 'diorama-game:name:Quest': '{"a' });
    const [first, second] = [open(storage), open(storage)];
    first.write('a', '1');
    second.write('b', '2');
    storage.isFull = true;
    expect(first.write('a', '3')).toMatch(/is full/);
    expect([second.read(), storage.items['diorama-game:name:Quest:damaged']]).toEqual([{ a: '1', b: '2' }, '{"a']);
  });
});

describe('on a phone', () => {
  async function launch(native, journal) {
    const Preferences = {
      get: async () => ({ value: native.value ?? null }),
      set: async ({ value }) => void (native.isKilled || Object.assign(native, { value })),
    };
    const { saves } = phoneHost({ getPlatform: () => 'ios', Plugins: { Preferences } }, journal, () => {});
    return { saves, saved: await saves.read() };
  }

  test('saves outlive the page’s storage, and an app that is killed before the system has them', async () => {
    const [native, journal] = [{}, storageOf()];
    (await launch(native, journal)).saves.write('a', '1');
    const { saves, saved } = await launch(native, storageOf());
    expect(saved).toEqual({ a: '1' });
    saves.write('a', '2');

    const killed = { ...native, isKilled: true };
    (await launch(killed, journal)).saves.write('b', '3');
    expect((await launch(native, journal)).saved).toEqual({ a: '2', b: '3' });
    expect((await launch(native, storageOf())).saved).toEqual({ a: '2', b: '3' });
  });

  test('a refused write changes nothing', async () => {
    const [native, journal] = [{}, Object.assign(storageOf(), { isFull: true })];
    expect((await launch(native, journal)).saves.write('a', '1')).toMatch(/no room/);
    expect((await launch(native, journal)).saved).toEqual({});
  });
});
