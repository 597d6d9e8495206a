// What a fresh clone lacks. This runs before any package is installed, so it uses only Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './root.mjs';

/** Progress goes to standard error, which keeps standard output for results. */
export function succeeds(command, args, options = {}) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

function lacksPackages() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).some(
    ([path, { version, optional }]) =>
      path !== '' && !optional && (!installed[path] || installed[path].version !== version),
  );
}

export function installAndBuild() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) stop(`Diorama needs Node 20.19 or later, not ${process.version}.`);
  if (lacksPackages()) {
    console.error('Installing packages...');
    const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    if (!succeeds('npm', args, { shell: process.platform === 'win32' })) stop('"npm ci" failed: see above.');
  }
  if (!succeeds(process.execPath, ['scripts/build.mjs'])) stop('The build failed: see above.');
}
