import { defineConfig } from '@playwright/test';
import { LAUNCH_OPTIONS } from './e2e/support/browser';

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
    launchOptions: LAUNCH_OPTIONS,
  },
});
