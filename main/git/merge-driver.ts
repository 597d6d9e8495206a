import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PREFAB_SUFFIX, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { writeAtomically } from '../files/atomic-write';
import { INSTALL_DIR } from '../installation';
import { codeOf, ifAbsent, Refusal } from '../refusal';

/** Git gives the command to a POSIX shell on every system, and replaces what follows a "%". */
const quoted = (text: string): string =>
  `'${text.replaceAll('\\', '/').replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;

async function git(dir: string, ...args: string[]): Promise<void> {
  await promisify(execFile)('git', args, { cwd: dir }).catch((error) => {
    if (codeOf(error) === 'ENOENT') throw new Refusal('Git is not installed, or not on the PATH. Install it first.');
    throw new Refusal(
      `Git refused: ${String(error.stderr).trim()}. If ${dir} is in no repository yet, run "git init" there.`,
    );
  });
}

/**
 * Has git merge the project's files through Diorama. The patterns go in `.gitattributes`, to be committed; the command
 * goes in the clone's own configuration, so each clone needs this once. Doing it again changes nothing.
 */
export async function setUpMergeDriver(projectDir: string): Promise<void> {
  const runAsNode = process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : '';
  const command = `${runAsNode}${quoted(process.execPath)} ${quoted(join(INSTALL_DIR, 'scripts/diorama.mjs'))} merge %O %A %B --path %P`;
  await git(projectDir, 'config', '--local', 'merge.diorama.name', 'Diorama scenes, by object and field');
  await git(projectDir, 'config', '--local', 'merge.diorama.driver', command);

  const { fileTypes, componentTypes } = createRegistry();
  const isShared = (suffix: string): boolean =>
    componentTypes.some(({ name, file }) => !file && suffix === `.${name}.json`);
  const suffixes = fileTypes
    .map(({ suffix }) => suffix)
    .filter((suffix) => suffix.endsWith('.json') && suffix !== '.replay.json' && !isShared(suffix));
  const location = join(projectDir, '.gitattributes');
  const text = (await readFile(location, 'latin1').catch(ifAbsent)) ?? '';
  const lines = [...new Set([SCENE_SUFFIX, PREFAB_SUFFIX, ...suffixes])].map((suffix) => `*${suffix} merge=diorama`);
  const missing = [...lines, '/diorama.json merge=diorama'].filter((line) => !text.split(/\r?\n/).includes(line));
  if (missing.length > 0)
    await writeAtomically(
      location,
      Buffer.from(`${text}${/(^|\n)$/.test(text) ? '' : '\n'}${missing.join('\n')}\n`, 'latin1'),
    );
}
