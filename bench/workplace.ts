import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../e2e/support/browser';
import { Cli, ROOT } from '../e2e/support/cli';
import { type Files, writeFiles } from '../main/testing/files';

/** A scratch folder, the built command and a browser, which last for one case. */
export class Workplace {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'diorama-bench-')));
  readonly cli = new Cli(this.home);
  private readonly browsers: Browser[] = [];
  private projects = 0;

  static async run<T>(work: (place: Workplace) => Promise<T>): Promise<T> {
    const place = new Workplace();
    try {
      return await work(place);
    } finally {
      await place.clear();
      rmSync(place.home, { recursive: true, force: true });
    }
  }

  /** Returns its folder. */
  project(files: Files, example?: string): string {
    const dir = join(this.home, `project-${++this.projects}`);
    if (example) cpSync(join(ROOT, 'examples', example), dir, { recursive: true });
    writeFiles(dir, files);
    return dir;
  }

  /** In a browser of its own. */
  async page(): Promise<Page> {
    const browser = await chromium.launch(LAUNCH_OPTIONS);
    this.browsers.push(browser);
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(180_000);
    return page;
  }

  /** Resolves once the outline has rows and the viewport has drawn. */
  async open(dir: string, page: Page): Promise<void> {
    await page.goto((await this.cli.serve('open', dir, '--no-window')).url);
    await page.locator('[role=treeitem]').first().waitFor();
    await page.locator('[aria-label=Viewport][data-view]').waitFor();
  }

  async clear(): Promise<void> {
    await Promise.all(this.browsers.splice(0).map((browser) => browser.close()));
    await this.cli.stopAll();
  }
}

/** In megabytes, after collecting garbage. */
export async function heapOf(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize / 2 ** 20;
}

/** Makes a call to one of the exports of `page/main.ts`, in Chromium. */
export function inPage<T>(call: string): Promise<T> {
  return Workplace.run(async (place) => {
    const page = await place.page();
    // These headers make the page's clock fine enough for fractions of a millisecond.
    const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
    await page.route('**/*', (route) => route.fulfill({ headers, contentType: 'text/html', body: '<body></body>' }));
    await page.goto('http://localhost/');
    await page.addScriptTag({ path: join(import.meta.dirname, 'page.js') });
    return page.evaluate<T>(`bench.${call}`);
  });
}
