import { join } from 'node:path';
import { fileNameOf, pathFault } from '@diorama/engine/base/paths';
import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { Refusal } from '../refusal';
import type { Content } from './atomic-write';
import { CaseChecker, foldersOf } from './letter-case';
import { isProjectPath, Locator } from './locations';
import { forEveryFile, type Replacement } from './replace-files';

/**
 * What a path must hold: `content`, or the file that is now at `from`, or with neither nothing. A path that a file leaves
 * must have a change of its own. `stamp` is the one that the caller last saw at `path`.
 */
export interface FileChange {
  path: string;
  content?: Content;
  from?: string;
  stamp: string;
  /** It arrives only once all other files have, as a sign that they are there. */
  isLast?: boolean;
}

interface Folder {
  dir: string;
  list(): Promise<{ path: string }[]>;
  stampOf(path: string, location?: string): Promise<string>;
}

function requireConsistent(changes: readonly FileChange[]): void {
  const stamps = new Map<string, string>();
  for (const { path, stamp } of changes) {
    if (stamps.has(path)) throw new Refusal(`${path} is listed twice in one save.`);
    stamps.set(path, stamp);
  }
  const sources = new Set<string>();
  for (const { path, from } of changes) {
    if (from === undefined) continue;
    if (from === path || sources.has(from) || (stamps.get(from) ?? NO_FILE_STAMP) === NO_FILE_STAMP)
      throw new Refusal(
        `${path} cannot come from ${from}, which must be another file of the save, and move only once.`,
      );
    sources.add(from);
  }
}

const isGoing = ({ content, from }: FileChange): boolean => content === undefined && from === undefined;
const isComing = (change: FileChange): boolean => !isGoing(change) && change.stamp === NO_FILE_STAMP;

/**
 * The new files that cannot be made until others have gone, and those others: where a file and a folder take each other's
 * name, and where only case differs on a disk that ignores it.
 */
async function clashesIn(folder: Folder, changes: readonly FileChange[]): Promise<Set<string>> {
  const going = new Map(changes.filter(isGoing).map((change) => [change.path.toLowerCase(), change]));
  const coming = changes.filter(isComing);
  const comingPaths = new Set(coming.map(({ path }) => path));
  const clashes = new Set<string>();
  for (const { path } of coming) {
    const twin = going.get(path.toLowerCase());
    if (twin && (await folder.stampOf(path)) === twin.stamp) clashes.add(path).add(twin.path);
    for (const above of foldersOf(path))
      if (going.get(above.toLowerCase())?.path === above) clashes.add(path).add(above);
  }
  for (const { path } of going.values())
    for (const above of foldersOf(path)) if (comingPaths.has(above)) clashes.add(path).add(above);
  return clashes;
}

/**
 * The folders that the disk has in another case than new files need, each under the first such file. A folder can take the
 * new case only if no file of the project stays in it, since that file's path would change too.
 */
async function foldersToRecase(folder: Folder, changes: readonly FileChange[]): Promise<Map<string, string[]>> {
  const checker = new CaseChecker(folder.dir);
  const seen = new Set<string>();
  const found: { path: string; above: string; name: string }[] = [];
  for (const { path } of changes.filter((change) => isComing(change) && isProjectPath(change.path))) {
    for (const above of foldersOf(path)) {
      if (seen.has(above)) break;
      seen.add(above);
      const name = await checker.otherCaseOf(above);
      if (name !== undefined) found.push({ path, above, name });
    }
  }
  const recased = new Map<string, string[]>();
  if (found.length === 0) return recased;
  const going = new Set(changes.filter(isGoing).map(({ path }) => path));
  const staying = (await folder.list()).filter(({ path }) => !going.has(path));
  await forEveryFile(found, async ({ path, above, name }) => {
    const other = staying.find((each) => each.path.toLowerCase().startsWith(`${above.toLowerCase()}/`));
    if (other)
      throw new Refusal(
        `${path} cannot be saved, because on this disk "${fileNameOf(above)}" is the folder "${name}", which holds ${other.path}. Rename the whole folder, or choose another name.`,
      );
    recased.set(path, [...(recased.get(path) ?? []), above]);
  });
  return recased;
}

/** Judges every path of a save, and finds its place on disk. */
export async function planSave(folder: Folder, changes: readonly FileChange[]): Promise<Replacement[]> {
  requireConsistent(changes);
  const { dir } = folder;
  const locator = new Locator(dir);
  const sources = new Set(changes.map(({ from }) => from));
  const clashes = await clashesIn(folder, changes);
  const recased = await foldersToRecase(folder, changes);
  return forEveryFile(changes, async ({ path, content, from, stamp, isLast }): Promise<Replacement> => {
    const target = await locator.file(path);
    const [isMovedAway, isClash] = [sources.has(path), clashes.has(path)];
    const isAsSeen = async (): Promise<boolean> => (await folder.stampOf(path, target)) === stamp;
    // Of a link, the link goes and not its target.
    if (content === undefined && from === undefined)
      return { path, location: await locator.entry(path), isMovedAway, isInTheWay: isClash || undefined, isAsSeen };
    const fault = stamp === NO_FILE_STAMP ? pathFault(path) : undefined;
    if (fault) throw new Refusal(fault);
    const filling = from === undefined ? { content } : { source: await locator.entry(from) };
    const arrival = { path, ...filling, recased: recased.get(path) };
    // The disk would answer for this path with the spelling of the file that is about to go.
    if (isClash) return { ...arrival, location: join(dir, path), isBlocked: true, isAsSeen: async () => true };
    const location = isMovedAway ? await locator.entry(path) : target;
    return { ...arrival, location, isMovedAway, isLast, isAsSeen };
  });
}
