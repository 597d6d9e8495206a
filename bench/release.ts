import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from '../e2e/support/cli';

/** Version 0.1.0, which "the release" means in every case. */
const COMMIT = '7feefea';

/** Which Diorama runs: this checkout, or the release. */
export type Build = 'today' | 'release';

/** Returns the folder of a built copy of the release. `DIORAMA_RELEASE` names one; otherwise it is built, once. */
function builtRelease(): string {
  const named = process.env.DIORAMA_RELEASE;
  if (named && !existsSync(join(named, 'out/main/cli.js')))
    throw new Error(`DIORAMA_RELEASE names ${named}, which has no out/main/cli.js. Build it, or unset the variable.`);
  if (named) return resolve(named);

  const dir = join(ROOT, 'bench/.release', COMMIT);
  const finished = join(dir, '.finished');
  if (existsSync(finished)) return dir;
  console.error(`Building the release, ${COMMIT}, in ${dir}. This is done once.`);
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { recursive: true });
  const archive = execFileSync('git', ['archive', COMMIT], { cwd: ROOT, maxBuffer: 2 ** 30 });
  execFileSync('tar', ['-x'], { cwd: dir, input: archive });
  // Standard output is kept for the figures.
  for (const command of ['npm ci --include=dev --ignore-scripts --no-audit --no-fund', 'node scripts/build.mjs'])
    execSync(command, { cwd: dir, stdio: ['ignore', 2, 2] });
  writeFileSync(finished, '');
  return dir;
}

export const folderOf = (build: Build): string => (build === 'today' ? ROOT : builtRelease());
