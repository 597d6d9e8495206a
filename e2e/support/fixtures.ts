import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { type Files, sceneFiles, writeFiles } from '../../main/testing/files';
import { Cli, ROOT } from './cli';

export { expect, type Files, sceneFiles };

/** A folder of `examples/` to copy, files to write, or both. */
export interface ProjectSource {
  example?: string;
  files?: Files;
}

export interface TestProject {
  dir: string;
  /** By project path. */
  read(path: string): string;
  write(files: Files): void;
}

interface Fixtures {
  /** An empty folder that is removed after the test. */
  scratch: string;
  cli: Cli;
  makeProject(source: ProjectSource): TestProject;
  /** Serves a new project, and opens the editor on it in `page`. */
  openEditor(source: ProjectSource): Promise<TestProject & { url: string }>;
  /** Serves no project, and opens the editor in `page`. */
  openStartScreen(): Promise<{ url: string }>;
  /** Uncaught errors of every page. Any that a test leaves here fail it. */
  pageErrors: string[];
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const dir = realpathSync(mkdtempSync(join(tmpdir(), 'diorama-')));
    await use(dir);
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  },

  cli: async ({ scratch }, use) => {
    const cli = new Cli(scratch);
    await use(cli);
    await cli.stopAll();
  },

  makeProject: async ({ scratch }, use) => {
    let count = 0;
    await use(({ example, files = {} }) => {
      const dir = join(scratch, `project-${++count}`);
      if (example)
        cpSync(join(ROOT, 'examples', example), dir, {
          recursive: true,
          filter: (from) => basename(from) !== '.example',
        });
      writeFiles(dir, files);
      return { dir, read: (path) => readFileSync(join(dir, path), 'utf8'), write: (more) => writeFiles(dir, more) };
    });
  },

  openEditor: async ({ cli, makeProject, page }, use) => {
    await use(async (source) => {
      const project = makeProject(source);
      const { url } = await cli.serve('open', project.dir, '--no-window');
      await page.goto(url);
      return { ...project, url };
    });
  },

  openStartScreen: async ({ cli, page }, use) => {
    await use(async () => {
      const { url } = await cli.serve('open', '--no-window');
      await page.goto(url);
      return { url };
    });
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  pageErrors: async ({}, use) => {
    const errors: string[] = [];
    await use(errors);
    expect(errors, 'uncaught errors in the page').toEqual([]);
  },

  context: async ({ context, pageErrors }, use) => {
    context.on('weberror', (event) => pageErrors.push(event.error().stack || event.error().message));
    await use(context);
  },
});
