import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';

const HOST_FOLDERS = ['e2e', 'main', 'preload', 'renderer', 'scripts'];
/** What a test does that the next file in the same process would see, or that needs modules which are not yet loaded. */
const NEEDS_OWN_PROCESS = /\bvi\.(mock|doMock|stubGlobal|useFakeTimers)\(|\.setState\(|\bprocess\.[\w.]+ = /;

const isolated = HOST_FOLDERS.flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.test\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
).filter((path) => NEEDS_OWN_PROCESS.test(readFileSync(join(import.meta.dirname, path), 'utf8')));

export default defineConfig({
  test: {
    globalSetup: 'main/testing/config-dir.ts',
    // By default it leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 60_000,
    projects: [
      // The engine has no singletons, so tests can share loaded modules. Loading them afresh takes longer than most tests.
      {
        test: {
          name: 'shared',
          include: [`{engine,${HOST_FOLDERS.join()}}/**/*.test.{ts,tsx}`],
          exclude: [...configDefaults.exclude, ...isolated],
          isolate: false,
          unstubEnvs: true,
          testTimeout: 60_000,
        },
      },
      { test: { name: 'isolated', include: isolated, testTimeout: 60_000 } },
    ],
  },
});
