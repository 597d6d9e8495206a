import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{e2e,engine,main,preload,renderer,scripts}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
  },
});
