import type { ChildProcess } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { LAUNCH_OPTIONS } from '../e2e/support/browser';
import { Cli } from '../e2e/support/cli';
import { type ProductionProject, writeProductionProject } from '../e2e/support/production-project';
import { type Files, writeFiles } from '../main/testing/files';
import { type Build, folderOf } from './release';

/** A scratch folder, the built command and a browser, which last for one case. */
export class Workplace {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'diorama-bench-')));
  readonly cli = new Cli(this.home);
  private readonly browsers: Browser[] = [];
  private releaseCli?: Cli;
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

  /** The command of either build. Each has a config folder of its own. */
  cliOf(build: Build): Cli {
    if (build === 'today') return this.cli;
    const home = join(this.home, build);
    mkdirSync(home, { recursive: true });
    this.releaseCli ??= new Cli(home, folderOf(build));
    return this.releaseCli;
  }

  /** The generated production project, at 1 for its full size. */
  production(scale: number): ProductionProject & { dir: string } {
    const dir = this.project({});
    return { dir, ...writeProductionProject(dir, scale) };
  }

  /** Returns its folder. An example is today's, unless `build` says otherwise. */
  project(files: Files, example?: string, build: Build = 'today'): string {
    const dir = join(this.home, `project-${++this.projects}`);
    if (example) cpSync(join(folderOf(build), 'examples', example), dir, { recursive: true });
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

  /** Resolves once the outline has rows and the viewport has drawn, to the server's process. */
  async open(dir: string, page: Page, build: Build = 'today'): Promise<ChildProcess> {
    const { url, child } = await this.cliOf(build).serve('open', dir, '--no-window');
    await page.goto(url);
    // A locator would look ever less often, and so add up to half a second.
    const selectors = ['[role=treeitem]', '[aria-label=Viewport][data-view]'];
    await page.waitForFunction((all) => all.every((each) => document.querySelector(each)), selectors, { polling: 20 });
    return child;
  }

  async clear(): Promise<void> {
    await Promise.all(this.browsers.splice(0).map((browser) => browser.close()));
    await Promise.all([this.cli.stopAll(), this.releaseCli?.stopAll()]);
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
