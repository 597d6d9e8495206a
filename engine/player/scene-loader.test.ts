import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SceneLoader } from './scene-loader';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const bundle = {
  uses: { '/diorama.json': ['/logo'], '/one': ['/grass', '/hero'], '/two': ['/rock', '/song', '/hero'] },
  manifest: {
    '/logo': { bytes: 9 },
    '/grass': { bytes: 9 },
    '/hero': { bytes: 9 },
    '/rock': { bytes: 299 },
    '/song': { bytes: 1e6, headBytes: 99 },
  },
};

function setUp() {
  const [held, arrivals, asked] = [new Set(), new Map(), []];
  const loader = new SceneLoader([
    {
      load(path) {
        asked.push(path);
        held.add(path);
        return new Promise((resolve) => arrivals.set(path, resolve));
      },
      refresh() {},
      keepOnly(paths) {
        for (const path of held) if (!paths.has(path)) held.delete(path);
      },
    },
  ]);
  const arrive = async (...paths) => {
    for (const path of paths) arrivals.get(path)();
    await vi.advanceTimersByTimeAsync(0);
  };
  return { loader, held, asked, arrive };
}

test('the next scene keeps what it shares with the last, and its progress goes by the bytes that it waits for', async () => {
  const { loader, held, asked, arrive } = setUp();
  loader.want(bundle, ['/one']);
  await arrive('/logo', '/grass', '/hero');
  loader.want(bundle, ['/two']);
  expect({ held: [...held], asked: asked.slice(3) }).toEqual({
    held: ['/logo', '/hero', '/rock', '/song'],
    asked: ['/rock', '/song'],
  });
  await arrive('/song');
  expect(loader.progressOf(['/two'])).toBe(0.25);
  await arrive('/rock');
  expect(loader.progressOf(['/two'])).toBe(1);
});

test('a level that restarts loads nothing, and one that stays away is let go of', async () => {
  const { loader, held, asked, arrive } = setUp();
  loader.want(bundle, ['/one']);
  await arrive('/logo', '/grass', '/hero');
  loader.want(bundle, []);
  loader.want(bundle, ['/one']);
  expect({ loads: asked.length, progress: loader.progressOf(['/one']) }).toEqual({ loads: 3, progress: 1 });
  loader.want(bundle, []);
  await vi.runAllTimersAsync();
  expect([...held]).toEqual(['/logo']);
});
