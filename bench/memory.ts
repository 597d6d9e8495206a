import { execFileSync } from 'node:child_process';
import { type Browser, expect, type Page } from '@playwright/test';
import type { Cli, CliResult } from '../e2e/support/cli';

const PRINT_PEAK = `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

/** Runs a command, and gives the most memory that it had at once, in megabytes. */
export async function runWithPeak(cli: Cli, ...args: string[]): Promise<{ result: CliResult; peak: number }> {
  cli.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(PRINT_PEAK).replaceAll("'", '%27')}`;
  const result = await cli.run(...args);
  cli.env.NODE_OPTIONS = '';
  return { result, peak: Number(/peak (\d+)/.exec(result.stderr)?.[1]) / 1024 };
}

async function processesOf(page: Page): Promise<number[]> {
  const session = await (page.context().browser() as Browser).newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.map(({ id }) => id);
}

/** The resident megabytes of all of a page's browser, its graphics process too, after collecting the page's garbage. */
export async function memoryOf(page: Page): Promise<number> {
  await page.requestGC();
  const processes = await processesOf(page);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', processes.join()], { encoding: 'utf8' });
  return sizes.split('\n').reduce((sum, line) => sum + Number(line), 0) / 1024;
}

/** The same once the process of the page's frames has ended. An idle editor keeps a frame too, so Stop is not enough. */
export async function memoryWithoutFrames(page: Page): Promise<number> {
  const before = await processesOf(page);
  await page.evaluate(() => {
    for (const frame of document.querySelectorAll('iframe')) frame.remove();
  });
  const survivors = async (): Promise<number[]> => (await processesOf(page)).filter((id) => before.includes(id));
  await expect.poll(survivors, { timeout: 60_000 }).not.toHaveLength(before.length);
  return memoryOf(page);
}
