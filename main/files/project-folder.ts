import { createHash } from 'node:crypto';
import { lstat, readdir, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { LIMITS } from '@diorama/engine/base/limits';
import { pathFault, rooted } from '@diorama/engine/base/paths';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { isDocumentPath } from '@diorama/engine/document/io/project-file';
import { type FileEntry, NO_FILE_STAMP } from '@diorama/engine/host/api';
import { explain, ifAbsent, Refusal } from '../refusal';
import { type Content, type StagedFile, stageFile } from './atomic-write';
import { createQueue } from './queue';
import { isExportedFile } from './recognize-export';
import { spelledAsOnDisk } from './spelling';

/** A file to write, or to delete when it has no `content`. `stamp` is the one that the caller last saw. */
export interface FileChange {
  path: string;
  content?: Content;
  stamp: string;
}

/** Files open at once while a project is listed or loaded; well under any system's limit. */
const BATCH_SIZE = 64;

export const isIgnoredName = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

const hashOf = (content: Content): string => createHash('sha256').update(content).digest('base64url').slice(0, 22);

export async function mapInBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let i = 0; i < items.length; i += BATCH_SIZE)
    results.push(...(await Promise.all(items.slice(i, i + BATCH_SIZE).map(work))));
  return results;
}

/** With every link followed, for a path whose last parts may not exist yet. Undefined for a link to nothing. */
export async function realLocation(location: string): Promise<string | undefined> {
  const real = await realpath(location).catch(ifAbsent);
  if (real !== undefined) return real;
  if (dirname(location) === location || (await lstat(location).catch(ifAbsent))) return undefined;
  const parent = await realLocation(dirname(location));
  return parent && join(parent, basename(location));
}

/** A project's files on disk, by project path. Nothing that it does leaves the folder, by `..` or by link. */
export class ProjectFolder {
  /** With every link followed. */
  readonly dir: string;
  readonly registry = createRegistry();
  private readonly inOrder = createQueue();

  private constructor(dir: string) {
    this.dir = dir;
  }

  static async open(dir: string): Promise<ProjectFolder> {
    if (!(await stat(dir).catch(ifAbsent))?.isDirectory())
      throw new Refusal(`${dir} is not a folder. Name the folder that holds diorama.json.`, 404);
    return new ProjectFolder(await realpath(dir));
  }

  /** The project path of a place on this machine, or undefined when it is outside. */
  pathOf(location: string): string | undefined {
    const inner = relative(this.dir, location);
    return isAbsolute(inner) || inner.split(sep)[0] === '..' ? undefined : `/${inner.replaceAll(sep, '/')}`.normalize();
  }

  /** Sorted by path. */
  async list(): Promise<FileEntry[]> {
    const paths = [...new Set((await this.pathsUnder('', [this.dir])).map(rooted))].sort();
    return (await mapInBatches(paths, (path) => this.describe(path))).filter((entry) => entry !== undefined);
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

  /** Changes nothing unless every file can be written and every stamp is current. Returns the new stamps. */
  save(changes: readonly FileChange[]): Promise<string[]> {
    return this.inOrder(async () => {
      const staged: StagedFile[] = [];
      const saving = <T>({ path }: FileChange, work: Promise<T>): Promise<T> =>
        work.catch((error) => {
          throw error instanceof Refusal ? error : new Error(`${path} could not be saved. ${explain(error)}`);
        });
      try {
        for (const change of changes) staged.push(await saving(change, this.stage(change)));
        for (const { path, stamp } of changes) {
          if ((await this.stampOf(path)) !== stamp)
            throw new Refusal(`${path} has changed on disk since it was read, so it was left as it is.`, 409);
        }
        for (const [i, file] of staged.entries()) await saving(changes[i], file.commit());
      } finally {
        await Promise.all(staged.map((file) => file.discard()));
      }
      return mapInBatches(changes, async ({ path, content }) =>
        content !== undefined && isDocumentPath(this.registry, path) ? hashOf(content) : this.stampOf(path),
      );
    });
  }

  private async stage({ path, content, stamp }: FileChange): Promise<StagedFile> {
    const location = await this.locate(path);
    if (content === undefined) {
      // Of a link, the link goes and not its target.
      const entry = await spelledAsOnDisk(join(this.dir, path));
      if (this.pathOf((await realLocation(dirname(entry))) ?? sep) === undefined) throw leavesProject(path);
      return { commit: () => this.remove(entry), discard: async () => {} };
    }
    const fault = stamp === NO_FILE_STAMP ? pathFault(path) : undefined;
    if (fault) throw new Refusal(fault);
    return stageFile(location, content);
  }

  /** A folder goes with its last file, since a project knows folders only through their files. */
  private async remove(location: string): Promise<void> {
    await rm(location, { force: true });
    for (let dir = dirname(location); dir !== this.dir; dir = dirname(dir)) {
      if (await rmdir(dir).catch(() => true)) return;
    }
  }

  private async locate(path: string): Promise<string> {
    const [root, ...names] = path.split('/');
    const forbidden = process.platform === 'win32' ? /[\\:\0]|[. ]$/ : /[\\\0]/;
    if (root !== '' || names.length === 0 || names.some((name) => !name || isIgnoredName(name) || forbidden.test(name)))
      throw new Refusal(`"${path}" is not the path of a project file.`, 403);
    const location = await realLocation(await spelledAsOnDisk(join(this.dir, ...names)));
    if (location === undefined || this.pathOf(location) === undefined) throw leavesProject(path);
    return location;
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

function leavesProject(path: string): Refusal {
  return new Refusal(`${path} is a link that leads out of the project. Copy the file in instead.`, 403);
}
