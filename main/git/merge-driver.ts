import { join } from 'node:path';
import { PREFAB_SUFFIX, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { locateHiddenFile } from '../files/locations';
import type { ProjectFolder } from '../files/project-folder';
import { COMMAND_FLAG, INSTALL_DIR } from '../installation';
import { loadRegistry } from '../registry';
import { git } from './git';

export const GIT_ATTRIBUTES = '/.gitattributes';

/** Git gives the command to a POSIX shell on every system, and replaces what follows a "%". */
const quoted = (text: string): string =>
  `'${text.replaceAll('\\', '/').replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;

/** The file that must exist, and the words that start the command line. */
function commandLine(): [needed: string, words: string] {
  const isElectron = process.versions.electron !== undefined;
  // An AppImage's own files are somewhere else at each start, so it is asked to run the command itself.
  const image = isElectron && process.env.APPIMAGE;
  if (image) return [image, `${quoted(image)} ${COMMAND_FLAG}`];
  const script = join(INSTALL_DIR, 'scripts/diorama.mjs');
  return [script, `${isElectron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${quoted(process.execPath)} ${quoted(script)}`];
}

/** If a driver cannot start, git leaves our side alone, with no marks. So once Diorama has gone, git merges by lines. */
export function driverCommand(): string {
  const [needed, words] = commandLine();
  const byLines = `echo 'Diorama has moved, so this is merged by lines. Set up its git merging again.' >&2; git merge-file -L ours -L base -L theirs %A %O %B`;
  return `if [ -e ${quoted(needed)} ]; then ${words} merge %O %A %B --path %P; else ${byLines}; fi`;
}

/**
 * Has git merge the project's files through Diorama. The patterns go in `.gitattributes`, to be committed; the command
 * goes in the clone's own configuration, so each clone needs this once. Doing it again changes nothing.
 */
export async function setUpMergeDriver(folder: ProjectFolder): Promise<Problem[]> {
  // Checked before git is told anything, so that a refusal leaves nothing half set up.
  await folder.requirePresent();
  await locateHiddenFile(folder.dir, GIT_ATTRIBUTES);
  await git(folder.dir, 'config', '--local', 'merge.diorama.name', 'Diorama scenes, by object and field');
  await git(folder.dir, 'config', '--local', 'merge.diorama.driver', driverCommand());

  const { fileTypes, componentTypes } = await loadRegistry();
  const isShared = (suffix: string): boolean =>
    componentTypes.some(({ name, file }) => !file && suffix === `.${name}.json`);
  const suffixes = fileTypes
    .map(({ suffix }) => suffix)
    .filter((suffix) => suffix.endsWith('.json') && suffix !== '.replay.json' && !isShared(suffix));
  const sheets = fileTypes.flatMap(({ suffix, spreadsheet }) => (spreadsheet ? suffix : []));
  const lines = [...new Set([SCENE_SUFFIX, PREFAB_SUFFIX, ...suffixes, ...sheets])].map(
    (suffix) => `*${suffix} merge=diorama`,
  );
  const withLines = (old?: Buffer): Buffer | undefined => {
    const text = old?.toString('latin1') ?? '';
    const missing = [...lines, '/diorama.json merge=diorama'].filter((line) => !text.split(/\r?\n/).includes(line));
    if (missing.length === 0) return undefined;
    return Buffer.from(`${text}${/(^|\n)$/.test(text) ? '' : '\n'}${missing.join('\n')}\n`, 'latin1');
  };
  return folder.updateHidden(GIT_ATTRIBUTES, withLines, 'mergeSetup');
}
