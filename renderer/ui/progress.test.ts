import { isCancelled } from '@diorama/engine/base/concurrency';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { track, useShownWork } from './progress';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const shown = () => useShownWork.getState().shown;
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

it('shows only work that lasts, with how far it is, and only until it ends', async () => {
  const done = track('Saving', async ({ report }) => {
    report(1, 4);
    await wait(1000);
    return 'saved';
  });
  await vi.advanceTimersByTimeAsync(250);
  expect(shown()).toEqual([]);
  await vi.advanceTimersByTimeAsync(250);
  expect(shown()).toMatchObject([{ label: 'Saving', fraction: 0.25, cancel: undefined }]);
  await vi.advanceTimersByTimeAsync(1000);
  expect({ result: await done, shown: shown() }).toEqual({ result: 'saved', shown: [] });
});

it('ends cancelled work at its next pause, with an error that needs no message', async () => {
  const after = vi.fn();
  const work = async ({ signal, pause }) => {
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    await pause();
    after();
  };
  const failure = track('Reading', work, { canCancel: true }).catch((error) => error);
  await vi.advanceTimersByTimeAsync(400);
  shown()[0].cancel();
  expect(isCancelled(await failure)).toBe(true);
  expect({ calls: after.mock.calls.length, shown: shown() }).toEqual({ calls: 0, shown: [] });
});
