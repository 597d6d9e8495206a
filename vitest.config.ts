import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{e2e,engine,main,preload,renderer,scripts}/**/*.test.{ts,tsx}'],
    globalSetup: 'main/testing/config-dir.ts',
    testTimeout: 60_000,
  },
});
