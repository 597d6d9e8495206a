import { createHash } from 'node:crypto';
import { open, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { mapLimited } from '@diorama/engine/base/concurrency';
import { imageSize } from '@diorama/engine/base/image-size';
import { LIMITS } from '@diorama/engine/base/limits';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { rooted } from '@diorama/engine/base/paths';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { mayBeSvg } from '@diorama/engine/base/svg-size';
import { hasDocumentSuffix } from '@diorama/engine/catalog/document-suffixes';
import { type FileEntry, FOLDER_GONE_STATUS, NO_FILE_STAMP } from '@diorama/engine/host/api';
import type { ReadFile } from '@diorama/engine/host/file-batch';
import type { Writer } from '@diorama/engine/host/versions';
import { explain, ifAbsent, Refusal } from '../refusal';
import { AssetCatalog } from './asset-catalog';
import type { Content } from './atomic-write';
import { LocalHistory } from './local-history';
import { isIgnoredName, isProjectPath, Locator, locateHiddenFile, locateProjectFile, pathWithin } from './locations';
import { type FileChange, planSave } from './plan-save';
import { createQueue } from './queue';
import { targetStats } from './quick-stat';
import { APP_MARKER, isExportedFile } from './recognize-export';
import { fileHasBytes, finishInterruptedSave, replaceFiles } from './replace-files';

/** Files open at once while a project is listed or loaded; well under any system's limit. */
const BATCH_SIZE = 64;
/** Enough for the size of any PNG or WebP picture, and of most JPEGs. */
const HEADER_BYTES = 4096;

const hashOf = (content: Content): string => createHash('sha256').update(content).digest('base64url').slice(0, 22);

export function mapInBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  return mapLimited(items, BATCH_SIZE, work);
}

/** A project's files on disk, by project path. No path or link takes it out of the folder, or into a hidden part. */
export class ProjectFolder {
  /** With every link followed. */
  readonly dir: string;
  readonly history: LocalHistory;
  readonly assets: AssetCatalog;
  private readonly inOrder = createQueue();

  private constructor(dir: string, configDir: string) {
    this.dir = dir;
    this.history = new LocalHistory(configDir, dir);
    this.assets = new AssetCatalog(this, configDir);
  }

  /** `configDir` is where its local history is kept. */
  static async open(dir: string, configDir: string): Promise<ProjectFolder> {
    if (!(await stat(dir).catch(ifAbsent))?.isDirectory())
      throw new Refusal(`${dir} is not a folder. Name the folder that holds diorama.json.`, 404);
    const folder = new ProjectFolder(await realpath(dir), configDir);
    // The files are sound as they are, so a folder that cannot be written can still be read.
    await finishInterruptedSave(folder).catch((error) =>
      console.error(`A save that was cut short could not be finished. ${explain(error)}`),
    );
    return folder;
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
    const locations = new Map(await this.filesUnder('', [this.dir]));
    const entries = await mapInBatches([...locations.keys()].sort(), (path) =>
      this.describe(path, locations.get(path)),
    );
    await this.requirePresent();
    return entries.filter((entry) => entry !== undefined);
  }

  /** Undefined when the project has no such file. `known` is where it is, if the caller has found that out. */
  private async describe(path: string, known?: string): Promise<FileEntry | undefined> {
    const location = known ?? (await this.locate(path).catch(() => undefined));
    if (location === undefined) return undefined;
    const stats = targetStats(location);
    if (!stats?.isFile() || (await isExportedFile(location))) return undefined;
    // A document's stamp is its content, so that a touch or a checkout of the same text is no conflict.
    const isHashed = hasDocumentSuffix(path) && stats.size <= LIMITS.textFileBytes;
    const content = isHashed ? await readFile(location).catch(() => undefined) : undefined;
    const stamp = hashOf(content ?? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`);
    return { path, stamp, bytes: Number(stats.size) };
  }

  /** `location` is where it is, if the caller has found that out. */
  async stampOf(path: string, location?: string): Promise<string> {
    return (await this.describe(path, location))?.stamp ?? NO_FILE_STAMP;
  }

  stampsOf(paths: readonly string[]): Promise<string[]> {
    const locator = new Locator(this.dir);
    return mapInBatches(paths, (path) =>
      locator.file(path).then(
        (location) => this.stampOf(path, location),
        () => NO_FILE_STAMP,
      ),
    );
  }

  async read(path: string): Promise<{ bytes: Uint8Array<ArrayBuffer>; stamp: string }> {
    const location = await this.locate(path);
    const stats = await stat(location).catch(ifAbsent);
    if (!stats) await this.requirePresent();
    if (!stats?.isFile()) throw new Refusal(`${path} does not exist.`, 404);
    const isDocument = hasDocumentSuffix(path);
    if (isDocument && stats.size > LIMITS.textFileBytes)
      throw new Refusal(`${path} is over the limit of ${LIMITS.textFileBytes >> 20} MB. Split it up.`, 413);
    // Taken first, so that a change during the read shows up as a newer stamp.
    const assetStamp = isDocument ? undefined : ((await this.describe(path, location))?.stamp ?? NO_FILE_STAMP);
    const bytes = await readFile(location).catch((error) => {
      throw new Error(`${path} could not be read. ${explain(error)}`);
    });
    return { bytes, stamp: assetStamp ?? hashOf(bytes) };
  }

  /** What each path holds now, with the bytes of documents. A file that cannot be read says why. */
  async readAll(paths: readonly string[]): Promise<ReadFile[]> {
    const files = await mapInBatches(paths, async (path): Promise<ReadFile> => {
      if (!hasDocumentSuffix(path)) return { path, stamp: await this.stampOf(path) };
      try {
        return { path, ...(await this.read(path)) };
      } catch (error) {
        return { path, stamp: await this.stampOf(path), failure: messageOf(error) };
      }
    });
    await this.requirePresent();
    return files;
  }

  /** From the picture's header. Undefined if it has none, or cannot be read. */
  async pictureSize(path: string): Promise<Vec2 | undefined> {
    try {
      const location = await this.locate(path);
      if (!(await stat(location)).isFile()) return undefined;
      const handle = await open(location);
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEADER_BYTES)).finally(() => handle.close());
      const size = imageSize(buffer.subarray(0, bytesRead));
      // A JPEG or an SVG may start with any amount of metadata.
      return (
        size ??
        (buffer.readUInt16BE(0) === 0xffd8 || mayBeSvg(buffer) ? imageSize(await readFile(location)) : undefined)
      );
    } catch {
      return undefined;
    }
  }

  /**
   * Changes nothing unless every file can be written and every stamp is current. Returns the new stamps, and the problems
   * that `replaceFiles` tells of.
   */
  save(
    changes: readonly FileChange[],
    by: Writer,
    onProgress?: (fraction: number) => void,
  ): Promise<{ stamps: string[]; problems: Problem[] }> {
    return this.inOrder(async () => {
      await this.requirePresent();
      const problems = await replaceFiles(this, await planSave(this, changes), by, onProgress);
      const seen = new Map(changes.map(({ path, stamp }) => [path, stamp]));
      const isAsset = ({ path, content, from }: FileChange): boolean =>
        (content ?? from) !== undefined && !hasDocumentSuffix(path);
      const assets = changes.filter(isAsset).map(({ path }) => path);
      const assetStamps = new Map((await this.stampsOf(assets)).map((stamp, i) => [assets[i], stamp]));
      const stamps = changes.map(({ path, content, from }) => {
        if (content === undefined && from === undefined) return NO_FILE_STAMP;
        if (assetStamps.has(path)) return assetStamps.get(path) as string;
        return from === undefined ? hashOf(content ?? '') : (seen.get(from) as string);
      });
      return { stamps, problems };
    });
  }

  /** Resolves once the saves that have been asked for are over. */
  saved(): Promise<void> {
    return this.inOrder(async () => {});
  }

  /** Changes one of the hidden files that Diorama writes. `change` gets what it holds, and may decline with undefined. */
  updateHidden(path: string, change: (old?: Buffer) => Content | undefined, by: Writer): Promise<Problem[]> {
    return this.inOrder(async () => {
      await this.requirePresent();
      const location = await locateHiddenFile(this.dir, path);
      const old = await readFile(location).catch(ifAbsent);
      const content = change(old);
      if (content === undefined) return [];
      return replaceFiles(this, [{ path, location, content, isAsSeen: () => fileHasBytes(location, old) }], by);
    });
  }

  /** Where a project file is on this machine. */
  locate(path: string): Promise<string> {
    return locateProjectFile(this.dir, path);
  }

  /** Paths, with the places of those that are no links. `ancestors` are the real folders above, which a link may not lead back into. */
  private async filesUnder(
    folder: string,
    ancestors: string[],
  ): Promise<[path: string, location: string | undefined][]> {
    const real = ancestors[ancestors.length - 1];
    const entries = await readdir(real, { withFileTypes: true }).catch(() => []);
    if (folder !== '' && entries.some(({ name }) => name === APP_MARKER)) return [];
    const found: [string, string | undefined][][] = [];
    for (const entry of entries) {
      const path = `${folder}/${entry.name}`;
      if (isIgnoredName(entry.name) || !isProjectPath(path)) continue;
      if (entry.isFile()) {
        // Of two spellings of one name, `locate` says which counts.
        found.push([[rooted(path), path === rooted(path) ? join(real, entry.name) : undefined]]);
        continue;
      }
      const location = entry.isDirectory() ? join(real, entry.name) : await this.locate(path).catch(() => undefined);
      const isFolder =
        location && (entry.isDirectory() || (await stat(location).catch(() => undefined))?.isDirectory());
      if (!isFolder) found.push([[rooted(path), undefined]]);
      else if (!ancestors.includes(location)) found.push(await this.filesUnder(path, [...ancestors, location]));
    }
    return found.flat();
  }
}
