import { Emitter } from '@diorama/engine/base/emitter';
import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { type FileSource, isDocumentPath } from '@diorama/engine/document/io/project-file';
import type { Registry } from '@diorama/engine/document/model/registry';
import { type PendingSave, Project } from '@diorama/engine/document/project';
import { type FileEvent, FOLDER_GONE_STATUS, NO_FILE_STAMP, type Warned } from '@diorama/engine/host/api';
import type { UNCHOSEN_REASONS } from '@diorama/engine/host/versions';
import { call, readProjectFile, ServerError, watchFiles } from '../host/server';
import { interrupt } from '../ui/dialog';
import { toast } from '../ui/toast';
import type { Connection } from './store';

const RECONNECT_MILLISECONDS = 2000;
/** Browsers fail requests once some thousands are waiting. */
const PARALLEL_READS = 64;

type StampedSource = FileSource & { stamp: string; bytes?: Uint8Array<ArrayBuffer> };

async function fetchSource(projectId: string, registry: Registry, { path, stamp }: FileEvent): Promise<StampedSource> {
  if (!isDocumentPath(registry, path)) return { path, stamp };
  try {
    return { path, ...(await readProjectFile(projectId, path)) };
  } catch (error) {
    // Neither a lost server nor a lost folder says anything about the file.
    if (error instanceof ServerError && [0, FOLDER_GONE_STATUS].includes(error.status)) throw error;
    return { path, stamp, failure: `The file could not be read: ${messageOf(error)}` };
  }
}

function connectionAfter(error: unknown): Connection {
  const status = error instanceof ServerError ? error.status : 0;
  if (status === FOLDER_GONE_STATUS) return 'folderGone';
  return status === 401 || status === 403 ? 'replaced' : 'serverLost';
}

export function showWarnings({ warnings = [] }: Warned): void {
  for (const warning of warnings) toast('warning', warning);
}

/** Keeps a project in memory and its folder in step: saves go out, and changes made elsewhere come in. */
export class Disk {
  readonly project: Project;
  /** Fires when this window has added to the local history. */
  readonly versionsKept = new Emitter();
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

  /** A file that has been deleted or moved in memory is gone, whatever the disk still has. */
  readonly readAsset = async (path: string): Promise<Uint8Array<ArrayBuffer>> => {
    if (!this.project.files.has(path)) throw new Error(`${path} is not in the project.`);
    return this.project.heldBytes(path) ?? (await readProjectFile(this.projectId, path)).bytes;
  };

  /**
   * Saves every changed file, and resolves to whether it could. A file that fails says so and stays dirty. The others are
   * still written, but none is deleted after it, since what failed may be the copy that a deleted file was moved to.
   */
  save(): Promise<boolean> {
    return this.enqueue(async () => {
      const statuses: (number | undefined)[] = [];
      for (const pending of this.project.pendingSaves()) {
        const isHopeless = statuses.some((status) => status === 0 || status === FOLDER_GONE_STATUS);
        if (isHopeless || (statuses.length > 0 && pending.content === undefined)) break;
        try {
          await this.write(pending);
        } catch (error) {
          toast('error', `${pending.path} was not saved. ${messageOf(error)}`);
          statuses.push(error instanceof ServerError ? error.status : undefined);
        }
      }
      this.versionsKept.emit();
      if (statuses.includes(409)) await this.catchUp();
      return statuses.length === 0;
    });
  }

  /** Follows the folder until `stopWatching`, reconnecting whenever the server is lost. */
  async watch(setConnection: (connection: Connection) => void): Promise<void> {
    this.stopWatching();
    this.watching = new AbortController();
    const { signal } = this.watching;
    while (!signal.aborted) {
      try {
        const events = await watchFiles(this.projectId, signal);
        setConnection('connected');
        await this.refresh();
        for await (const event of events) await this.enqueue(() => this.takeIn(event));
        // The server ended the stream itself, and its answer to the next request tells why.
        continue;
      } catch (error) {
        if (!signal.aborted) setConnection(connectionAfter(error));
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MILLISECONDS));
    }
  }

  /** Takes in whatever has changed on disk. */
  refresh(): Promise<void> {
    return this.enqueue(() => this.catchUp());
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
    const answer = await call(content === undefined ? 'DELETE /api/file' : 'PUT /api/file', { path }, options);
    this.stamps.set(path, answer.stamp);
    this.project.markSaved(pending);
    showWarnings(answer);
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
    // An undo step that swaps two versions of an asset needs the bytes of both, since a save replaces those on disk.
    const isUndoable = project.isDirty(path) || project.heldBytes(path) !== undefined;
    const outside = source && isUndoable ? (source.bytes ?? (await this.bytesOnDisk(path))) : undefined;
    const keepsMine = await this.settleConflict(path, source, outside);
    this.stamps.set(path, stamp);
    project.reload(path, source);
    const held = outside && project.hold([path], async () => outside);
    if (keepsMine) project.undo(path);
    await held;
  }

  private async bytesOnDisk(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return (await readProjectFile(this.projectId, path).catch(() => undefined))?.bytes;
  }

  /** Asks which side to take, if both have changed, and keeps the other in the history. True is for the editor's side. */
  private async settleConflict(path: string, source?: FileSource, outside?: Uint8Array<ArrayBuffer>): Promise<boolean> {
    const { project } = this;
    const isDeletedHere = !project.files.has(path);
    if (!project.isDirty(path) || (isDeletedHere && !source)) return false;
    const title = `${fileNameOf(path)} was ${source ? 'changed' : 'deleted'} outside the editor`;
    const mine = isDeletedHere
      ? 'You have deleted or renamed it, and not saved that yet'
      : 'You have unsaved changes to it';
    const message = `${mine}. Whichever version you choose, the other is kept in Local History, and Undo or Redo brings it back.`;
    const keepsMine =
      (await interrupt(title, message, ['Take the outside version', 'Keep mine'])) !== 'Take the outside version';
    if (keepsMine) await this.keepVersion(path, 'outsideNotChosen', outside);
    else await this.keepVersion(path, 'unsavedNotChosen', project.heldBytes(path) ?? project.textOf(path));
    return keepsMine;
  }

  private async keepVersion(path: string, reason: (typeof UNCHOSEN_REASONS)[number], bytes?: BodyInit): Promise<void> {
    if (bytes === undefined) return;
    try {
      showWarnings(await call('PUT /api/history/version', { path, reason }, { projectId: this.projectId, bytes }));
      this.versionsKept.emit();
    } catch (error) {
      toast(
        'warning',
        `The other version of ${path} is not in Local History, only in Undo or Redo. ${messageOf(error)}`,
      );
    }
  }
}
