import { defineConfig } from '@playwright/test';
import { HEADLESS_SHELL_OPTIONS, LAUNCH_OPTIONS } from './e2e/support/browser';

const specs = (names: string): string[] => names.split(' ').map((name) => `${name}.spec.ts`);

/** These start first, so that no worker is left with a long file while the other has finished. */
const LONGEST = specs('monkey pitfalls accessibility main-job package safety');
/** These test what the browser does around the page: the clipboard, installing, downloads, full screen and mouse lock. */
const IN_FULL_BROWSER = specs('code code-typing export focus shipping tutorial');

export default defineConfig({
  globalSetup: './main/testing/config-dir.ts',
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // Software WebGL is heavy, but much of each test waits on one thread, so two at once fit on two cores.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: HEADLESS_SHELL_OPTIONS,
  },
  projects: [
    { name: 'long', testMatch: LONGEST },
    { name: 'full browser', testMatch: IN_FULL_BROWSER, use: { launchOptions: LAUNCH_OPTIONS } },
    { name: 'rest', testIgnore: [...LONGEST, ...IN_FULL_BROWSER] },
    ...(process.env.DIORAMA_SCREENSHOTS ? [{ name: 'pictures', testMatch: 'manual-pictures.ts' }] : []),
  ],
});
