import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mapLimited } from '@diorama/engine/base/concurrency';
import { LIMITS } from '@diorama/engine/base/limits';
import type { AssetSource } from '@diorama/engine/bundle/asset-memo';
import { type AssetDescription, type Described, describeAsset, HASH_DIGITS } from '@diorama/engine/bundle/describe';
import { VERSION } from '../installation';
import { explain, Refusal } from '../refusal';
import { loadRegistry } from '../registry';
import { writeAtomically } from './atomic-write';
import type { ProjectFolder } from './project-folder';

/** Files that are read at once, each perhaps whole. */
const PARALLEL_FILES = 4;
const PARALLEL_LOOKS = 32;
/** A file up to this long is always read whole. Of a longer one, this is the start that may be enough. */
const HEAD_BYTES = 1 << 20;

type Known = [stamp: string, description: AssetDescription];

/** A description depends on the code that made it, so a cache serves only the build that wrote it. */
const buildName = async (): Promise<string> => `${VERSION} ${(await stat(fileURLToPath(import.meta.url))).mtimeMs}`;

async function hashOfFile(location: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(location, { highWaterMark: HEAD_BYTES })) hash.update(chunk);
  return hash.digest('hex').slice(0, HASH_DIGITS);
}

/**
 * Describes and reads the assets of a project folder. A file is hashed once for each stamp that it has, and a large
 * project's descriptions are cached between runs. Losing that cache costs only time.
 */
export class AssetCatalog implements AssetSource {
  readonly folder: ProjectFolder;
  private readonly cacheFile: string;
  private known: Promise<Map<string, Known>> | undefined;
  /** Of the files that have been described since the cache was written. */
  private unsavedBytes = 0;

  constructor(folder: ProjectFolder, configDir: string) {
    this.folder = folder;
    const name = createHash('sha256').update(folder.dir).digest('hex').slice(0, HASH_DIGITS);
    this.cacheFile = join(configDir, 'asset-cache', `${name}.json`);
  }

  readonly readAsset = async (path: string): Promise<Uint8Array> => (await this.folder.read(path)).bytes;

  /** It gives fewer bytes than were asked for if the file ends before `end`. */
  async readRange(path: string, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
    const { location, bytes } = await this.find(path);
    const part = new Uint8Array(Math.max(0, Math.min(end, bytes) - start));
    const handle = await open(location);
    const { bytesRead } = await handle.read(part, 0, part.length, start).finally(() => handle.close());
    return part.subarray(0, bytesRead);
  }

  readonly describeAssets = async (paths: readonly string[]): Promise<Described[]> => {
    this.known ??= this.readCache();
    const known = await this.known;
    const stamps = await this.stampsOf(paths);
    const described = await mapLimited([...paths.entries()], PARALLEL_FILES, async ([i, path]): Promise<Described> => {
      const [stamp, last] = known.get(path) ?? [];
      if (last && stamp === stamps[i]) return last;
      try {
        const description = await this.describe(path);
        // The stamp was taken first, so a file that changed meanwhile is described again next time.
        known.set(path, [stamps[i], description]);
        this.unsavedBytes += description.entry.bytes;
        return description;
      } catch (error) {
        return { failure: explain(error) };
      }
    });
    await this.writeCache();
    return described;
  };

  private stampsOf(paths: readonly string[]): Promise<string[]> {
    return mapLimited(paths, PARALLEL_LOOKS, (path) => this.folder.stampOf(path));
  }

  /** Keeps what has been learnt for later runs, if it took long enough to be worth that. */
  private async writeCache(): Promise<void> {
    if (this.unsavedBytes < LIMITS.smallGameBytes) return;
    this.unsavedBytes = 0;
    const entries = [...((await this.known) ?? [])];
    const stamps = await this.stampsOf(entries.map(([path]) => path));
    const current = entries.filter(([, [stamp]], i) => stamp === stamps[i]);
    await writeAtomically(this.cacheFile, JSON.stringify([await buildName(), current])).catch(() => {});
  }

  private async readCache(): Promise<Map<string, Known>> {
    try {
      const [build, entries] = JSON.parse(await readFile(this.cacheFile, 'utf8'));
      return new Map(build === (await buildName()) ? entries : []);
    } catch {
      return new Map();
    }
  }

  private async find(path: string): Promise<{ location: string; bytes: number }> {
    const location = await this.folder.locate(path);
    const stats = await stat(location).catch(() => undefined);
    if (!stats?.isFile()) throw new Refusal(`${path} does not exist.`, 404);
    return { location, bytes: stats.size };
  }

  private async describe(path: string): Promise<AssetDescription> {
    const registry = await loadRegistry();
    const { location, bytes } = await this.find(path);
    const head = bytes > HEAD_BYTES && (await this.readRange(path, 0, HEAD_BYTES));
    if (head && registry.assetType(path)?.isKnownByHead?.(head))
      return describeAsset(registry, path, head, { hash: await hashOfFile(location), bytes });
    return describeAsset(registry, path, await readFile(location));
  }
}
