// Most disks of macOS and Windows answer to a name in any case, but project paths are case-sensitive.
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileNameOf, folderOf } from '@diorama/engine/base/paths';
import { locateEntry } from './locations';
import { renamePatiently } from './patient';
import { entryStats } from './quick-stat';
import { spelledAsOnDisk } from './spelling';

/** The paths of the folders that a file is in, innermost first, with no closing slash. */
export function* foldersOf(path: string): Generator<string> {
  for (let folder = folderOf(path).slice(0, -1); folder !== ''; folder = folderOf(folder).slice(0, -1)) yield folder;
}

/** Finds the names that the disk has in another case. It is for one batch, since it lists each folder only once. */
export class CaseChecker {
  private readonly dir: string;
  private readonly listings = new Map<string, Promise<Map<string, string[]>>>();

  constructor(dir: string) {
    this.dir = dir;
  }

  /** The last name of a project path as the disk has it, if the path leads there although the case differs. */
  async otherCaseOf(path: string): Promise<string | undefined> {
    const [folder, name] = [folderOf(path), fileNameOf(path)];
    if (!this.listings.has(folder)) this.listings.set(folder, this.list(folder));
    const twins = (await this.listings.get(folder))?.get(name.toLowerCase());
    if (!twins || twins.some((each) => each.normalize() === name)) return undefined;
    return entryStats(await spelledAsOnDisk(join(this.dir, path))) && twins[0];
  }

  async isInOtherCase(path: string): Promise<boolean> {
    for (const each of [path, ...foldersOf(path)]) if (await this.otherCaseOf(each)) return true;
    return false;
  }

  /** The names in a folder, by their lower case. */
  private async list(folder: string): Promise<Map<string, string[]>> {
    const names = new Map<string, string[]>();
    for (const name of await readdir(await spelledAsOnDisk(join(this.dir, folder))).catch(() => [])) {
      const key = name.normalize().toLowerCase();
      names.set(key, [...(names.get(key) ?? []), name]);
    }
    return names;
  }
}

/** Gives a folder the case that `path` has, with all that it holds. Returns the path that changes it back, if it changed. */
export async function recaseFolder(dir: string, path: string): Promise<string | undefined> {
  const location = await locateEntry(dir, path);
  const name = await new CaseChecker(dir).otherCaseOf(path);
  if (name === undefined) return undefined;
  await renamePatiently(join(dirname(location), name), location);
  return folderOf(path) + name.normalize();
}
