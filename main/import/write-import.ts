import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pathFault, SETTINGS_PATH } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { isRecordPath } from '@diorama/engine/import/update/record';
import { type Content, writeAtomically } from '../files/atomic-write';
import { locateHiddenFile } from '../files/locations';
import { removeTree } from '../files/patient';
import type { FileChange } from '../files/plan-save';
import { ProjectFolder } from '../files/project-folder';
import { isProject } from '../projects/folders';
import { emptyProject, isVacant } from '../projects/templates';
import { typingFiles } from '../projects/typings';
import { defaultConfigDir } from '../projects/user-config';
import { Refusal } from '../refusal';

/** The dot keeps it out of the project's files. */
const REPLACED_FOLDER = '.diorama/replaced';

/** The topmost of a file and its folders that does not exist yet. */
function firstNew(location: string): string | undefined {
  return existsSync(location) ? undefined : (firstNew(dirname(location)) ?? location);
}

export interface WriteOptions {
  mainScene?: string;
  configDir?: string;
  /** By path, the stamp that each file had when it was read for a merge, which has its own report of what it replaces. */
  stamps?: ReadonlyMap<string, string | undefined>;
}

async function save(
  folder: ProjectFolder,
  files: ReadonlyMap<string, Content | undefined>,
  stamps: WriteOptions['stamps'],
): Promise<Problem[]> {
  const changes: FileChange[] = [];
  const replaced: Problem[] = [];
  const keeping = `${REPLACED_FOLDER}/${new Date().toISOString().replace(/[:.]/g, '-')}`;
  for (const [path, content] of files) {
    const old = (await folder.stampOf(path)) === NO_FILE_STAMP ? undefined : await folder.read(path);
    if (old && content !== undefined && Buffer.from(content).equals(old.bytes)) continue;
    changes.push({ path, content, stamp: (stamps ? stamps.get(path) : old?.stamp) ?? NO_FILE_STAMP });
    if (!old || isRecordPath(path)) continue;
    await writeAtomically(await locateHiddenFile(folder.dir, `/${keeping}${path}`), old.bytes);
    const message = `It was replaced. What it held before is in ${keeping}.`;
    if (!stamps) replaced.push({ severity: 'warning', file: path, message });
  }
  // An import that is cut short must not be taken for a project, nor its record for that of a finished one.
  for (const change of changes) change.isLast = isRecordPath(change.path) || change.path === SETTINGS_PATH;
  return [...replaced, ...(await folder.save(changes, 'import')).problems];
}

/**
 * Writes all of an import's files into a project, making the project if `dir` is absent or empty, or else writes none.
 * A file with no content is deleted. Without `stamps`, it returns a warning for each file that it replaced.
 */
export async function writeImport(
  dir: string,
  imported: ReadonlyMap<string, Content | undefined>,
  { mainScene, configDir = defaultConfigDir(), stamps }: WriteOptions = {},
): Promise<Problem[]> {
  const isNew = !(await isProject(dir));
  if (isNew && !(await isVacant(dir)))
    throw new Refusal(`${dir} is neither a project nor empty. Choose a project, or a new folder.`);
  const base = isNew && !imported.has(SETTINGS_PATH) ? emptyProject(basename(dir), mainScene) : [];
  const files = new Map<string, Content | undefined>([...base, ...imported]);
  const typings = isNew ? [...typingFiles()] : [];
  const paths = [...files.keys(), ...typings.map(([path]) => path)];
  const fault = [...files.keys()]
    .filter((path) => !stamps?.has(path))
    .map(pathFault)
    .find(Boolean);
  if (fault) throw new Refusal(fault);
  const made = new Set(paths.flatMap((path) => firstNew(join(dir, path)) ?? []));
  try {
    await mkdir(dir, { recursive: true });
    for (const [path, text] of typings) await writeAtomically(join(dir, path), text);
    return await save(await ProjectFolder.open(dir, configDir), files, stamps);
  } catch (error) {
    // A link to nothing also seems absent, and is not ours to remove.
    for (const location of made) if (existsSync(location)) await removeTree(location);
    throw error;
  }
}
