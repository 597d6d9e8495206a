import { defineConfig } from 'vitest/config';

const testsIn = (folders: string): string[] => [`${folders}/**/*.test.{ts,tsx}`];

export default defineConfig({
  test: {
    globalSetup: 'main/testing/config-dir.ts',
    // By default it leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
    projects: [
      // The engine has no singletons, so its tests can share loaded modules. Loading them afresh takes longer than most tests.
      { test: { name: 'engine', include: testsIn('engine'), isolate: false, testTimeout: 60_000 } },
      { test: { name: 'hosts', include: testsIn('{e2e,main,preload,renderer,scripts}'), testTimeout: 60_000 } },
    ],
  },
});
