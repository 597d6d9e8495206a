import { randomBytes } from 'node:crypto';
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { mapLimited } from '@diorama/engine/base/concurrency';
import { HISTORY_LIMITS, type Version } from '@diorama/engine/host/versions';
import { explain, ifAbsent, Refusal } from '../refusal';
import { type Content, writeAtomically } from './atomic-write';
import { withFolderLock } from './folder-lock';
import { folderIdentity } from './locations';
import { createQueue } from './queue';
import { sha256, VersionStore } from './version-store';

/** A version to keep: some content, or what the file at `location` holds now, if there is one. */
export type NewVersion = Pick<Version, 'path' | 'reason' | 'by'> & ({ content: Content } | { location: string });

const DAY_MS = 86_400_000;
/** A full history is cut down to this share of its limits, so that it is not rewritten at every save. */
const SHARE_LEFT_WHEN_FULL = 0.9;
/** Each waits for the disk, and holds one file in memory meanwhile. */
const PARALLEL_COPIES = 6;
/** Names the project folder that a history belongs to. */
const OWNER_FILE = 'folder.json';

const megabytes = (bytes: number): string => `${(bytes / 1e6).toLocaleString('en')} MB`;

/** The newest of `versions` that fit in a share of the limits. */
function newestWithin(versions: readonly Version[], limits: typeof HISTORY_LIMITS, share: number): Version[] {
  const hashes = new Set<string>();
  let [total, first] = [0, versions.length];
  for (; first > 0 && versions.length - first < limits.versions * share; first--) {
    const { hash, bytes } = versions[first - 1];
    if (!hashes.has(hash)) total += bytes;
    if (total > limits.totalBytes * share) break;
    hashes.add(hash);
  }
  return versions.slice(first);
}

/** The earlier versions of one project's files. They lie in the user's config folder, out of reach of git and exports. */
export class LocalHistory {
  private readonly root: string;
  private readonly projectDir: string;
  private readonly limits: typeof HISTORY_LIMITS;
  private readonly store: VersionStore;
  private readonly inOrder = createQueue();
  private hasFollowedRename = false;
  private isTidy = false;

  constructor(configDir: string, projectDir: string, limits = HISTORY_LIMITS) {
    this.root = join(configDir, 'history');
    this.projectDir = projectDir;
    this.limits = limits;
    this.store = this.storeOf(projectDir);
  }

  /**
   * Resolves, once the versions are on the disk, to warnings for the user. It never fails, because refusing a save for
   * want of a history would lose more work than it protects.
   */
  async keep(versions: readonly NewVersion[]): Promise<string[]> {
    if (versions.length === 0) return [];
    try {
      return await this.inOrder(async () => {
        await this.followRename();
        return this.locked(() => this.add(versions));
      });
    } catch (error) {
      return [`The local history in ${this.root} cannot be written, so no copy was kept. ${explain(error)}`];
    }
  }

  /** Newest first. A version that was kept as it was written is not listed again for being overwritten. */
  async list(): Promise<Version[]> {
    const latest = new Map<string, string>();
    const isNews = ({ path, hash, reason }: Version): boolean => {
      const isRepeat = reason === 'overwritten' && latest.get(path) === hash;
      latest.set(path, hash);
      return !isRepeat;
    };
    return (await this.current()).filter(isNews).reverse();
  }

  async read(id: string): Promise<{ version: Version; bytes: Uint8Array<ArrayBuffer> }> {
    const version = (await this.current()).find((each) => each.id === id);
    if (!version) throw new Refusal(`The local history has no version "${id}". List it to see what it has.`, 404);
    const bytes = await this.store.content(version.hash);
    if (!bytes) throw new Refusal(`That version of ${version.path} is damaged in ${this.root}. Choose another.`, 404);
    return { version, bytes };
  }

  /** Takes over the history that the project had while its folder was `oldDir`. */
  adopt(oldDir: string): Promise<void> {
    return this.inOrder(() => this.takeOver(this.storeOf(oldDir)));
  }

  private storeOf(projectDir: string): VersionStore {
    return new VersionStore(join(this.root, sha256(projectDir).slice(0, 24)));
  }

  private async otherStores(): Promise<VersionStore[]> {
    const names = (await readdir(this.root).catch(ifAbsent)) ?? [];
    const dirs = names.filter((name) => /^[\da-f]{24}$/.test(name)).map((name) => join(this.root, name));
    return dirs.filter((dir) => dir !== this.store.dir).map((dir) => new VersionStore(dir));
  }

  private isExpired(time: number): boolean {
    return Date.now() - time > this.limits.days * DAY_MS;
  }

  private current(): Promise<Version[]> {
    return this.inOrder(async () => {
      await this.followRename();
      return (await this.store.versions()).filter(({ time }) => !this.isExpired(time));
    }).catch((error) => {
      throw new Error(`The local history in ${this.root} cannot be read. ${explain(error)}`);
    });
  }

  private async locked<T>(work: () => Promise<T>): Promise<T> {
    // The project's own folder may be closed to other users, and its copies must be too.
    const isNew = await mkdir(this.store.dir, { recursive: true, mode: 0o700 });
    return withFolderLock(this.store.dir, async () => {
      if (isNew || !this.isTidy) await this.tidy();
      return work();
    });
  }

  private async add(versions: readonly NewVersion[]): Promise<string[]> {
    const warnings: string[] = [];
    const time = Date.now();
    const added = await mapLimited(versions, PARALLEL_COPIES, async (version): Promise<Version[]> => {
      const { path, reason, by } = version;
      const stats = 'location' in version ? await stat(version.location).catch(ifAbsent) : undefined;
      if ('location' in version && !stats?.isFile()) return [];
      if (('content' in version ? Buffer.byteLength(version.content) : Number(stats?.size)) > this.limits.fileBytes) {
        warnings.push(`${path} is over ${megabytes(this.limits.fileBytes)}, so the local history keeps no copy of it.`);
        return [];
      }
      const content = 'content' in version ? version.content : await readFile(version.location);
      const [id, hash] = [randomBytes(6).toString('hex'), await this.store.putContent(content)];
      return [{ id, path, time, reason, by, bytes: Buffer.byteLength(content), hash }];
    });
    await this.store.append(added.flat());
    return [...new Set(warnings), ...(await this.prune())];
  }

  private async prune(): Promise<string[]> {
    const { limits } = this;
    const all = await this.store.versions();
    const young = all.filter(({ time }) => !this.isExpired(time));
    const isFull = newestWithin(young, limits, 1).length < young.length;
    const kept = isFull ? newestWithin(young, limits, SHARE_LEFT_WHEN_FULL) : young;
    if (kept.length < all.length) await this.store.replaceAll(kept);
    if (!isFull) return [];
    const room = `${megabytes(limits.totalBytes)} or ${limits.versions.toLocaleString('en')} versions`;
    return [`The local history is full (${room}), so it dropped the oldest ${young.length - kept.length}.`];
  }

  /** Notes whose history this is, and removes what killed processes and projects that are no longer used have left. */
  private async tidy(): Promise<void> {
    const owner = { dir: this.projectDir, identity: await folderIdentity(this.projectDir) };
    if (owner.identity) await writeAtomically(join(this.store.dir, OWNER_FILE), JSON.stringify(owner));
    await this.store.removeUnusedContents();
    for (const other of await this.otherStores()) {
      // Trouble with another project's history is no reason to fail this one's.
      if (this.isExpired(await other.lastChanged().catch(Date.now))) await other.remove().catch(() => {});
    }
    this.isTidy = true;
  }

  /** Finds the history of a folder that was renamed, or moved on its disk, while nothing had it open. */
  private async followRename(): Promise<void> {
    if (this.hasFollowedRename) return;
    const identity = await folderIdentity(this.projectDir);
    for (const other of identity ? await this.otherStores() : []) {
      const owner = await readFile(join(other.dir, OWNER_FILE), 'utf8')
        .then(JSON.parse)
        .catch(() => undefined);
      if (owner?.identity === identity && (await folderIdentity(owner.dir)) !== identity) await this.takeOver(other);
    }
    this.hasFollowedRename = true;
  }

  /** The old history goes only once all of it is here, so a move that is cut short can be done again. */
  private async takeOver(old: VersionStore): Promise<void> {
    if (old.dir === this.store.dir || (await old.versions()).length === 0) return;
    await this.locked(async () => {
      const moving = await old.versions();
      for (const hash of new Set(moving.map((version) => version.hash))) {
        const content = await old.content(hash);
        if (content) await this.store.putContent(content);
      }
      const byId = new Map([...moving, ...(await this.store.versions())].map((version) => [version.id, version]));
      await this.store.replaceAll([...byId.values()].sort((a, b) => a.time - b.time));
      await old.remove();
    });
  }
}
