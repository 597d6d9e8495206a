import type { Page } from '@playwright/test';
import { type Files, sceneFiles } from '../main/testing/files';
import { many } from './games';

/** A square field of sprites in groups of a hundred, after two large ones to work on. */
export function fieldOf(count: number): Files {
  const columns = Math.ceil(Math.sqrt(count));
  const sprite = (side: number): object[] => [{ id: 'sprite', type: 'sprite', size: [side, side] }];
  const field = many(count - 2, (i) => ({
    id: `o${i}`,
    ...(i % 100 > 0 && { parent: `o${i - (i % 100)}` }),
    position:
      i % 100 > 0
        ? [(i % 10) * 10, Math.floor((i % 100) / 10) * 10, 0]
        : [((i / 10) % columns) * 10, Math.floor(i / 10 / columns) * 100, 0],
    components: sprite(4),
  }));
  const large = ['first', 'second'].map((id, i) => ({ id, position: [-200, i * 200, 0], components: sprite(150) }));
  return sceneFiles([...large, ...field]);
}

export const nextFrames = (page: Page): Promise<unknown> =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Resolves once a part of the status bar has this text. It looks seldom, since looking is the page's processor time too. */
export const statusShows = (page: Page, text: string): Promise<unknown> =>
  page.waitForFunction(
    (wanted) => [...document.querySelectorAll('.status-bar > span')].some(({ textContent }) => textContent === wanted),
    text,
    { polling: 50 },
  );

/** Measures the page's own processor time, which leaves out waiting for the GPU. */
export async function stopwatchOf(page: Page): Promise<(action: () => Promise<unknown>) => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async (): Promise<number> => {
    await nextFrames(page);
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
  };
  return async (action) => {
    const before = await spent();
    await action();
    return (await spent()) - before;
  };
}

/** Resolves once the editor says that the game has taken a step, to the milliseconds since the click. */
export async function play(page: Page): Promise<number> {
  const button = page.getByRole('button', { name: 'Play', exact: true });
  await button.hover();
  return waited(async () => {
    await page.mouse.down();
    await page.mouse.up();
    await page.waitForFunction(() =>
      /[1-9]/.test(document.querySelector('[data-testid=play-step]')?.textContent ?? ''),
    );
  });
}

export async function stop(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
}

/** In milliseconds. */
export async function waited(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
