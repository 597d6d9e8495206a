import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { type FileSource, isDocumentPath } from '@diorama/engine/document/io/project-file';
import type { Registry } from '@diorama/engine/document/model/registry';
import { type PendingSave, Project } from '@diorama/engine/document/project';
import { type FileEvent, NO_FILE_STAMP } from '@diorama/engine/host/api';
import { call, readProjectFile, ServerError, watchFiles } from '../host/server';
import { ask } from '../ui/dialog';
import { toast } from '../ui/toast';

const RECONNECT_MILLISECONDS = 2000;
/** Browsers fail requests once some thousands are waiting. */
const PARALLEL_READS = 64;

type StampedSource = FileSource & { stamp: string };

async function fetchSource(projectId: string, registry: Registry, { path, stamp }: FileEvent): Promise<StampedSource> {
  if (!isDocumentPath(registry, path)) return { path, stamp };
  try {
    return { path, ...(await readProjectFile(projectId, path)) };
  } catch (error) {
    return { path, stamp, failure: `The file could not be read: ${messageOf(error)}` };
  }
}

/** Keeps a project in memory and its folder in step: saves go out, and changes made elsewhere come in. */
export class Disk {
  readonly project: Project;
  private readonly projectId: string;
  /** Of each file, the stamp of the content that memory was last loaded from or saved as. */
  private readonly stamps: Map<string, string>;
  private watching: AbortController | undefined;
  /** Saves and reloads take turns, so that neither sees the other half done. */
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(projectId: string, registry: Registry, sources: StampedSource[]) {
    this.projectId = projectId;
    this.project = new Project(registry, sources);
    this.stamps = new Map(sources.map(({ path, stamp }) => [path, stamp]));
  }

  static async load(projectId: string, registry: Registry): Promise<Disk> {
    const { files } = await call('GET /api/files', undefined, { projectId });
    const sources: StampedSource[] = [];
    for (let at = 0; at < files.length; at += PARALLEL_READS) {
      const batch = files.slice(at, at + PARALLEL_READS);
      sources.push(...(await Promise.all(batch.map((entry) => fetchSource(projectId, registry, entry)))));
    }
    return new Disk(projectId, registry, sources);
  }

  readonly readAsset = async (path: string): Promise<Uint8Array<ArrayBuffer>> =>
    this.project.heldBytes(path) ?? (await readProjectFile(this.projectId, path)).bytes;

  /**
   * Saves every changed file, and resolves to whether it could. A file that fails says so and stays dirty. The others are
   * still written, but none is deleted after it, since what failed may be the copy that a deleted file was moved to.
   */
  save(): Promise<boolean> {
    return this.enqueue(async () => {
      const statuses: (number | undefined)[] = [];
      for (const pending of this.project.pendingSaves()) {
        if (statuses.includes(0) || (statuses.length > 0 && pending.content === undefined)) break;
        try {
          await this.write(pending);
        } catch (error) {
          toast('error', `${pending.path} was not saved. ${messageOf(error)}`);
          statuses.push(error instanceof ServerError ? error.status : undefined);
        }
      }
      if (statuses.includes(409)) await this.catchUp();
      return statuses.length === 0;
    });
  }

  /** Follows the folder until `stopWatching`, reconnecting whenever the server is lost. */
  async watch(setConnected: (isConnected: boolean) => void): Promise<void> {
    this.stopWatching();
    this.watching = new AbortController();
    const { signal } = this.watching;
    while (!signal.aborted) {
      try {
        const events = await watchFiles(this.projectId, signal);
        setConnected(true);
        await this.enqueue(() => this.catchUp());
        for await (const event of events) await this.enqueue(() => this.takeIn(event));
      } catch {
        // A stream that fails and one that ends mean the same: the server is gone for now.
      }
      if (!signal.aborted) setConnected(false);
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MILLISECONDS));
    }
  }

  stopWatching(): void {
    this.watching?.abort();
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** The stamp of what memory was last loaded from or saved as. */
  stampOf(path: string): string {
    return this.stamps.get(path) ?? NO_FILE_STAMP;
  }

  private async write(pending: PendingSave): Promise<void> {
    const { path, content } = pending;
    const options = { projectId: this.projectId, stamp: this.stampOf(path), bytes: content };
    const { stamp } = await call(content === undefined ? 'DELETE /api/file' : 'PUT /api/file', { path }, options);
    this.stamps.set(path, stamp);
    this.project.markSaved(pending);
  }

  private async catchUp(): Promise<void> {
    const { files } = await call('GET /api/files', undefined, { projectId: this.projectId });
    const gone = Array.from(this.stamps.keys(), (path) => [path, NO_FILE_STAMP] as const);
    for (const [path, stamp] of new Map([...gone, ...files.map((entry) => [entry.path, entry.stamp] as const)])) {
      await this.takeIn({ path, stamp });
    }
  }

  /** The event may be older than the last save, so the file itself has the last word. */
  private async currentSource(event: FileEvent): Promise<StampedSource | undefined> {
    const { registry } = this.project;
    if (event.stamp !== NO_FILE_STAMP) return fetchSource(this.projectId, registry, event);
    const { files } = await call('GET /api/files', undefined, { projectId: this.projectId });
    const entry = files.find(({ path }) => path === event.path);
    return entry && fetchSource(this.projectId, registry, entry);
  }

  private async takeIn(event: FileEvent): Promise<void> {
    const { project } = this;
    const { path } = event;
    if (event.stamp === this.stampOf(path)) return;
    const source = await this.currentSource(event);
    const stamp = source?.stamp ?? NO_FILE_STAMP;
    if (stamp === this.stampOf(path)) return;
    const title = `${fileNameOf(path)} was ${source ? 'changed' : 'deleted'} outside the editor`;
    const message = 'You have unsaved changes to it. Whichever version you choose, Undo or Redo brings back the other.';
    const keepsMine =
      project.isDirty(path) &&
      (await ask(title, message, ['Take the outside version', 'Keep mine'])) !== 'Take the outside version';
    this.stamps.set(path, stamp);
    project.reload(path, source);
    if (keepsMine) project.undo(path);
  }
}
