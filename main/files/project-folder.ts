import { createHash } from 'node:crypto';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { mapLimited } from '@diorama/engine/base/concurrency';
import { LIMITS } from '@diorama/engine/base/limits';
import { pathFault, rooted } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { isDocumentPath } from '@diorama/engine/document/io/project-file';
import { type FileEntry, FOLDER_GONE_STATUS, NO_FILE_STAMP } from '@diorama/engine/host/api';
import type { Writer } from '@diorama/engine/host/versions';
import { explain, ifAbsent, Refusal } from '../refusal';
import type { Content } from './atomic-write';
import { LocalHistory } from './local-history';
import { isIgnoredName, locateHiddenFile, locateProjectFile, pathWithin, resolveInProject } from './locations';
import { createQueue } from './queue';
import { isExportedFile } from './recognize-export';
import { holds, notSaved, type Replacement, replaceFiles } from './replace-files';
import { spelledAsOnDisk } from './spelling';

/** A file to write, or to delete when it has no `content`. `stamp` is the one that the caller last saw. */
export interface FileChange {
  path: string;
  content?: Content;
  stamp: string;
}

/** Files open at once while a project is listed or loaded; well under any system's limit. */
const BATCH_SIZE = 64;

const hashOf = (content: Content): string => createHash('sha256').update(content).digest('base64url').slice(0, 22);

export function mapInBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  return mapLimited(items, BATCH_SIZE, work);
}

/** A project's files on disk, by project path. No path or link takes it out of the folder, or into a hidden part. */
export class ProjectFolder {
  /** With every link followed. */
  readonly dir: string;
  readonly registry = createRegistry();
  readonly history: LocalHistory;
  private readonly inOrder = createQueue();

  private constructor(dir: string, configDir: string) {
    this.dir = dir;
    this.history = new LocalHistory(configDir, dir);
  }

  /** `configDir` is where its local history is kept. */
  static async open(dir: string, configDir: string): Promise<ProjectFolder> {
    if (!(await stat(dir).catch(ifAbsent))?.isDirectory())
      throw new Refusal(`${dir} is not a folder. Name the folder that holds diorama.json.`, 404);
    return new ProjectFolder(await realpath(dir), configDir);
  }

  /** The project path of a place on this machine, or undefined when it is outside. */
  pathOf(location: string): string | undefined {
    return pathWithin(this.dir, location);
  }

  async isGone(): Promise<boolean> {
    return !(await stat(this.dir).catch(ifAbsent))?.isDirectory();
  }

  /** A folder that has been renamed must not look like one whose files were all deleted, nor be made again. */
  async requirePresent(): Promise<void> {
    if (await this.isGone())
      throw new Refusal(`The project's folder, ${this.dir}, has been moved, renamed or deleted.`, FOLDER_GONE_STATUS);
  }

  /** Sorted by path. */
  async list(): Promise<FileEntry[]> {
    const paths = [...new Set((await this.pathsUnder('', [this.dir])).map(rooted))].sort();
    const entries = await mapInBatches(paths, (path) => this.describe(path));
    await this.requirePresent();
    return entries.filter((entry) => entry !== undefined);
  }

  /** Undefined when the project has no such file. */
  async describe(path: string): Promise<FileEntry | undefined> {
    const location = await this.locate(path).catch(() => undefined);
    if (location === undefined) return undefined;
    const stats = await stat(location, { bigint: true }).catch(() => undefined);
    if (!stats?.isFile() || (await isExportedFile(location))) return undefined;
    // A document's stamp is its content, so that a touch or a checkout of the same text is no conflict.
    const isHashed = isDocumentPath(this.registry, path) && stats.size <= LIMITS.textFileBytes;
    const content = isHashed ? await readFile(location).catch(() => undefined) : undefined;
    const stamp = hashOf(content ?? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`);
    return { path, stamp, bytes: Number(stats.size) };
  }

  async stampOf(path: string): Promise<string> {
    return (await this.describe(path))?.stamp ?? NO_FILE_STAMP;
  }

  async read(path: string): Promise<{ bytes: Uint8Array<ArrayBuffer>; stamp: string }> {
    const location = await this.locate(path);
    const stats = await stat(location).catch(ifAbsent);
    if (!stats) await this.requirePresent();
    if (!stats?.isFile()) throw new Refusal(`${path} does not exist.`, 404);
    const isDocument = isDocumentPath(this.registry, path);
    if (isDocument && stats.size > LIMITS.textFileBytes)
      throw new Refusal(`${path} is over the limit of ${LIMITS.textFileBytes >> 20} MB. Split it up.`, 413);
    // Taken first, so that a change during the read shows up as a newer stamp.
    const assetStamp = isDocument ? undefined : await this.stampOf(path);
    const bytes = await readFile(location).catch((error) => {
      throw new Error(`${path} could not be read. ${explain(error)}`);
    });
    return { bytes, stamp: assetStamp ?? hashOf(bytes) };
  }

  /**
   * Changes nothing unless every file can be written and every stamp is current. Returns the new stamps, and warnings
   * if the local history could not keep what was replaced.
   */
  save(changes: readonly FileChange[], by: Writer): Promise<{ stamps: string[]; problems: Problem[] }> {
    return this.inOrder(async () => {
      await this.requirePresent();
      const replacements = await mapInBatches(changes, (change) => this.prepare(change).catch(notSaved(change.path)));
      const problems = await replaceFiles(this, replacements, by);
      const stamps = await mapInBatches(changes, async ({ path, content }) =>
        content !== undefined && isDocumentPath(this.registry, path) ? hashOf(content) : this.stampOf(path),
      );
      return { stamps, problems };
    });
  }

  /** Changes one of the hidden files that Diorama writes. `change` gets what it holds, and may decline with undefined. */
  updateHidden(path: string, change: (old?: Buffer) => Content | undefined, by: Writer): Promise<Problem[]> {
    return this.inOrder(async () => {
      await this.requirePresent();
      const location = await locateHiddenFile(this.dir, path);
      const old = await readFile(location).catch(ifAbsent);
      const content = change(old);
      if (content === undefined) return [];
      return replaceFiles(this, [{ path, location, content, isAsSeen: () => holds(location, old) }], by);
    });
  }

  private async prepare({ path, content, stamp }: FileChange): Promise<Replacement> {
    const location = await this.locate(path);
    const isAsSeen = async (): Promise<boolean> => (await this.stampOf(path)) === stamp;
    if (content === undefined) {
      // Of a link, the link goes and not its target.
      const entry = await spelledAsOnDisk(join(this.dir, path));
      return {
        path,
        location: join(await resolveInProject(this.dir, dirname(entry), path), basename(entry)),
        isAsSeen,
      };
    }
    const fault = stamp === NO_FILE_STAMP ? pathFault(path) : undefined;
    if (fault) throw new Refusal(fault);
    return { path, location, content, isAsSeen };
  }

  private locate(path: string): Promise<string> {
    return locateProjectFile(this.dir, path);
  }

  /** `ancestors` are the real folders above, which a link may not lead back into. */
  private async pathsUnder(folder: string, ancestors: string[]): Promise<string[]> {
    const entries = await readdir(join(this.dir, folder), { withFileTypes: true }).catch(() => []);
    const found: string[][] = [];
    for (const entry of entries) {
      const path = `${folder}/${entry.name}`;
      if (isIgnoredName(entry.name)) continue;
      const location = entry.isFile() ? undefined : await this.locate(path).catch(() => undefined);
      const isFolder = location && (await stat(location).catch(() => undefined))?.isDirectory();
      if (!isFolder) found.push([path]);
      else if (!ancestors.includes(location)) found.push(await this.pathsUnder(path, [...ancestors, location]));
    }
    return found.flat();
  }
}
