// Installs the peers, builds Diorama and the benchmarks, and runs them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/root.mjs';
import { installAndBuild, stop, succeeds } from '../scripts/setup.mjs';

installAndBuild();
const dir = join(ROOT, 'bench');
const npm = { cwd: dir, shell: process.platform === 'win32' };
if (!existsSync(join(dir, 'node_modules')) && !succeeds('npm', ['ci', '--loglevel=error'], npm))
  stop('The peers could not be installed: see above.');

const { build } = await import('vite');
const outDir = join(dir, 'out');
const shared = { configFile: false, root: dir, logLevel: 'error' };
await build({
  ...shared,
  ssr: { noExternal: ['@diorama/engine', /^wasmoon\/dist/] },
  build: { outDir, ssr: 'main.ts', target: 'node20' },
});
await build({
  ...shared,
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir,
    emptyOutDir: false,
    minify: false,
    lib: { entry: 'page/main.ts', formats: ['iife'], name: 'bench', fileName: () => 'page.js' },
  },
});
const args = ['--expose-gc', ...process.execArgv, join(outDir, 'main.js'), ...process.argv.slice(2)];
process.exitCode = succeeds(process.execPath, args, { stdio: 'inherit' }) ? 0 : 1;
