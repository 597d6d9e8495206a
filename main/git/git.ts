import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { codeOf, Refusal } from '../refusal';

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** Gives what it prints. A partial clone may not fetch, since its configuration could name any program for that. */
export async function git(dir: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  const { stdout } = await promisify(execFile)('git', args, { cwd: dir, env, maxBuffer: MAX_OUTPUT_BYTES }).catch(
    (error) => {
      if (codeOf(error) === 'ENOENT') throw new Refusal('Git is not installed, or not on the PATH. Install it first.');
      const reason = String(error.stderr).trim();
      if (reason.includes('not a git repository'))
        throw new Refusal(`${dir} is in no git repository. Run "git init" there, and commit.`);
      throw new Refusal(`Git refused: ${reason}. If ${dir} is in no repository yet, run "git init" there.`);
    },
  );
  return stdout;
}

/** A project file as it is in the last commit. It is read as stored, so that no filter of the repository's runs. */
export async function committedText(dir: string, path: string): Promise<string> {
  await git(dir, 'rev-parse', '--git-dir');
  return git(dir, 'cat-file', 'blob', `HEAD:.${path}`).catch(() => {
    throw new Refusal(`${path} is not in the last commit. Commit it, or compare with a version in Local History.`);
  });
}
