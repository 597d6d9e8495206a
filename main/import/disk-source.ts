import { readdir, readFile, stat } from 'node:fs/promises';
import { asFolder, IMPORT_LIMITS, type SourceFiles } from '@diorama/engine/import/source';
import { isIgnoredName, realLocation } from '../files/locations';
import { spelledAsOnDisk } from '../files/spelling';
import { explain, ifAbsent, Refusal } from '../refusal';
import { type Reach, sourcePathOf } from './network-shares';

/** Links to folders are not followed, so that no listing goes round in a circle. It stops just past the limit. */
async function collect(folder: string, found: string[]): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (isIgnoredName(entry.name) || found.length > IMPORT_LIMITS.files) continue;
    if (entry.isDirectory()) await collect(`${folder}${entry.name}/`, found);
    else found.push(sourcePathOf(folder + entry.name));
  }
}

/**
 * Where the links in a path lead, if that is into a hidden file or folder that the path itself does not name. A source
 * from someone else could otherwise have `.git/config` or a key copied into the project, and from there into an export.
 */
export async function hiddenTargetOf(location: string): Promise<string | undefined> {
  const real = await realLocation(location).catch(() => undefined);
  const named = sourcePathOf(location).split('/');
  const isHidden = (name: string): boolean => name.startsWith('.') && !named.includes(name);
  return real && sourcePathOf(real).split('/').some(isHidden) ? real : undefined;
}

const explained = (error: unknown): never => {
  throw new Error(explain(error));
};

/** What is out of reach seems not to exist. */
export const diskSource = (canReach: Reach): SourceFiles => ({
  async read(given) {
    if (!canReach(given)) return undefined;
    const path = await spelledAsOnDisk(given);
    const stats = await stat(path).catch(ifAbsent).catch(explained);
    if (!stats?.isFile()) return undefined;
    const hidden = await hiddenTargetOf(path);
    if (hidden) throw new Refusal(`It is a link to ${hidden}, which is hidden. Put a copy in its place.`, 403);
    if (stats.size > IMPORT_LIMITS.fileBytes)
      throw new Error(`It is over the limit of ${IMPORT_LIMITS.fileBytes >> 20} MB.`);
    return readFile(path).catch(explained);
  },

  namesIn: async (folder) => (canReach(folder) ? readdir(await spelledAsOnDisk(folder)) : []),

  async list(given) {
    if (!canReach(given)) return undefined;
    const folder = await spelledAsOnDisk(given);
    if (!(await stat(folder).catch(ifAbsent).catch(explained))?.isDirectory()) return undefined;
    const found: string[] = [];
    await collect(asFolder(folder), found).catch(explained);
    return found.sort();
  },
});
