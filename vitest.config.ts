import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{e2e,engine,main,preload,renderer,scripts}/**/*.test.{ts,tsx}'],
    globalSetup: 'main/testing/config-dir.ts',
    // By default it leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
