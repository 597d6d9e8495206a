import { Emitter } from '@diorama/engine/base/emitter';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { messageOf } from '@diorama/engine/base/problem';
import { unmeasuredPictures } from '@diorama/engine/document/follow/sheets';
import { isDocumentPath } from '@diorama/engine/document/io/project-file';
import { type PendingSave, savesSafeAfterFailure } from '@diorama/engine/document/model/pending-save';
import { isOpaque } from '@diorama/engine/document/model/project-file';
import type { Registry } from '@diorama/engine/document/model/registry';
import { Project } from '@diorama/engine/document/project';
import { type FileEvent, FOLDER_GONE_STATUS, NO_FILE_STAMP, type Warned } from '@diorama/engine/host/api';
import type { SavedFile, SaveFailure } from '@diorama/engine/host/file-batch';
import type { UNCHOSEN_REASONS } from '@diorama/engine/host/versions';
import { call, readProjectFile, ServerError, saveProjectFiles, watchFiles } from '../../host/server';
import { counted } from '../../ui/format';
import { type Progress, track } from '../../ui/progress';
import { toast } from '../../ui/toast';
import type { Connection } from '../store';
import { askForSide, askForSideOfAll, type Side } from './conflict-questions';
import { readSources, type StampedSource } from './read-sources';

const RECONNECT_MILLISECONDS = 2000;
/** No more toasts than this are on the screen at once. */
const MOST_FAILURES_TOLD = 3;

/** Where an asset's bytes are: in memory if they are not saved yet, or else in the file with this path and stamp on disk. */
export type AssetPlace = { bytes: Uint8Array<ArrayBuffer> } | { diskPath: string; stamp: string };

function connectionAfter(error: unknown): Connection {
  const status = error instanceof ServerError ? error.status : 0;
  if (status === FOLDER_GONE_STATUS) return 'folderGone';
  return status === 401 || status === 403 ? 'replaced' : 'serverLost';
}

function tellOfFailures(failures: readonly SaveFailure[]): void {
  const lineOf = ({ path, message }: SaveFailure): string =>
    message.startsWith(`${path} could not be saved`) ? message : `${path} was not saved. ${message}`;
  if (failures.length <= MOST_FAILURES_TOLD) for (const failure of failures) toast('error', lineOf(failure));
  else toast('error', `${counted(failures.length, 'file')} were not saved. ${failures[0].message}`);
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
  /** The latest save that renames files. While one is under way, nobody can know which path has which bytes. */
  private renaming: Promise<unknown> = Promise.resolve();

  private constructor(projectId: string, registry: Registry, sources: StampedSource[]) {
    this.projectId = projectId;
    this.project = new Project(registry, sources, { renamesOnDisk: true });
    this.stamps = new Map(sources.map(({ path, stamp }) => [path, stamp]));
  }

  static async load(projectId: string, registry: Registry, progress: Progress): Promise<Disk> {
    const { files } = await call('GET /api/files', undefined, { projectId, signal: progress.signal });
    const documents = files.map(({ path }) => path).filter((path) => isDocumentPath(registry, path));
    const read = new Map(
      (await readSources(projectId, registry, documents, progress)).map((each) => [each.path, each]),
    );
    const sources = files.map(({ path, stamp }) => read.get(path) ?? { path, stamp });
    return new Disk(
      projectId,
      registry,
      sources.filter(({ stamp }) => stamp !== NO_FILE_STAMP),
    );
  }

  /**
   * Undefined when the project has no such file. After a move that is not saved, `diskPath` is the old path. To go on and
   * read from the disk, ask inside `whileFilesStay`.
   */
  placeOf(path: string): AssetPlace | undefined {
    const [diskPath, bytes] = [this.project.diskPathOf(this.project.files.get(path)), this.project.heldBytes(path)];
    return diskPath === undefined ? bytes && { bytes } : { diskPath, stamp: this.stampOf(diskPath) };
  }

  /** Runs work that reads files by their paths on disk. If a save renames files meanwhile, it runs again afterwards. */
  async whileFilesStay<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      const { renaming } = this;
      await renaming;
      if (renaming !== this.renaming) continue;
      const result = work();
      await result.catch(() => undefined);
      if (renaming === this.renaming) return result;
    }
  }

  /** A file that has been deleted or moved in memory is gone, whatever the disk still has. */
  readonly readAsset = async (path: string): Promise<Uint8Array<ArrayBuffer>> => {
    const file = this.project.files.get(path);
    if (!file) throw new Error(`${path} is not in the project.`);
    if (isOpaque(file) && file.bytes) return file.bytes;
    return (await this.whileFilesStay(() => readProjectFile(this.projectId, this.project.diskPathOf(file) ?? path)))
      .bytes;
  };

  /** Measures the pictures that tile sets and atlases cut up: all of them, or those that a change to some files brings. */
  measurePictures(changed?: ReadonlySet<string>): Promise<void> {
    const { project, projectId } = this;
    return project.measureWith(unmeasuredPictures(project, changed), (paths) => {
      const files = paths.map((path) => project.files.get(path));
      return this.whileFilesStay(async (): Promise<(Vec2 | undefined)[]> => {
        const onDisk = files.map((file, i) => this.project.diskPathOf(file) ?? paths[i]);
        const answer = await call('POST /api/files/picture-sizes', { paths: onDisk }, { projectId }).catch(() => {});
        return paths.map((_, i) => answer?.sizes[i] ?? undefined);
      });
    });
  }

  /**
   * Saves every changed file in one batch, and resolves to whether it could. A file that fails says so and stays dirty.
   * Those of the others that break no reference without it are still written.
   */
  save(): Promise<boolean> {
    return this.enqueue(async () => {
      const failures: SaveFailure[] = [];
      await track('Saving', async (progress) => {
        const all = this.project.pendingSaves();
        for (let saves = all; saves.length > 0; ) {
          const failed = await this.write(saves, progress);
          for (const failure of failed) failures.push(failure);
          if (failed.length === 0 || failed.some(({ status }) => status === 0 || status === FOLDER_GONE_STATUS)) break;
          const isOnDisk = (path: string): boolean => this.stampOf(path) !== NO_FILE_STAMP;
          const rest = savesSafeAfterFailure(this.project, all, new Set(failures.map(({ path }) => path)), isOnDisk);
          saves = rest.length < saves.length ? rest : [];
        }
      });
      tellOfFailures(failures);
      this.versionsKept.emit();
      if (failures.some(({ status }) => status === 409)) await this.catchUp();
      return failures.length === 0;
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
        for await (const batch of events) await this.enqueue(() => this.takeIn(batch));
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

  /** All of them or none. Resolves to what stood in the way. */
  private write(saves: readonly PendingSave[], progress: Progress): Promise<SaveFailure[]> {
    const files = saves.map(({ path, content, from }): SavedFile => {
      const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
      return { path, stamp: this.stampOf(path), ...(from === undefined ? { bytes } : { from }) };
    });
    const writing = saveProjectFiles(this.projectId, files, (fraction) => progress.report(fraction, 1)).then(
      (result) => {
        if ('failures' in result) return result.failures;
        for (const [i, { path }] of saves.entries()) this.noteStamp(path, result.stamps[i]);
        this.project.markSaved(saves);
        showWarnings(result);
        return [];
      },
      (error) => {
        const [message, status] = [messageOf(error), error instanceof ServerError ? error.status : 500];
        return saves.map(({ path }) => ({ path, message, status }));
      },
    );
    if (files.some(({ from }) => from !== undefined)) this.renaming = writing.catch(() => undefined);
    return writing;
  }

  private noteStamp(path: string, stamp: string): void {
    if (stamp === NO_FILE_STAMP) this.stamps.delete(path);
    else this.stamps.set(path, stamp);
  }

  private async catchUp(): Promise<void> {
    const { files } = await call('GET /api/files', undefined, { projectId: this.projectId });
    const gone = Array.from(this.stamps.keys(), (path) => ({ path, stamp: NO_FILE_STAMP }));
    await this.takeIn([...gone, ...files]);
  }

  /** Whatever needs no question is taken in as one change. A later event for a path replaces an earlier one. */
  private async takeIn(events: readonly FileEvent[]): Promise<void> {
    const { project, projectId } = this;
    const isNews = ({ path, stamp }: FileEvent): boolean => stamp !== this.stampOf(path);
    const paths = [...new Map(events.map((event) => [event.path, event])).values()]
      .filter(isNews)
      .map(({ path }) => path);
    if (paths.length === 0) return;
    const contested = await track(`Reading ${counted(paths.length, 'changed file')}`, async (progress) => {
      // An event may be older than the last save, so the file itself has the last word.
      const sources = (await readSources(projectId, project.registry, paths, progress)).filter(isNews);
      const needsCare = new Set(sources.filter((source) => this.needsCare(source)));
      this.reload(sources.filter((source) => !needsCare.has(source)));
      return [...needsCare];
    });
    const side = await askForSideOfAll(contested.filter((each) => this.isConflict(each)).map(({ path }) => path));
    for (const source of contested) await this.takeInWithCare(source, side);
  }

  private reload(sources: readonly StampedSource[]): void {
    for (const { path, stamp } of sources) this.noteStamp(path, stamp);
    this.project.reloadAll(
      new Map(sources.map((each) => [each.path, each.stamp === NO_FILE_STAMP ? undefined : each])),
    );
  }

  /** Whether both sides have changed, to something different. An asset that was only moved takes the change along. */
  private isConflict({ path, stamp, parsed }: StampedSource): boolean {
    const { project } = this;
    if (!project.isDirty(path) || project.isUnreadOnDisk(path)) return false;
    if (!project.files.has(path)) return stamp !== NO_FILE_STAMP;
    return parsed?.text === undefined || parsed.text !== project.textOf(path);
  }

  private needsCare(source: StampedSource): boolean {
    const { project } = this;
    const replacesHeld = project.heldBytes(source.path) !== undefined && !project.isUnreadOnDisk(source.path);
    return this.isConflict(source) || (replacesHeld && source.stamp !== NO_FILE_STAMP);
  }

  /** If both sides have changed, one is chosen, by `side` or by asking, and the other is kept in the history. */
  private async takeInWithCare(source: StampedSource, side: Side | undefined): Promise<void> {
    const { project } = this;
    const { path } = source;
    const isDeletedOutside = source.stamp === NO_FILE_STAMP;
    if (!this.needsCare(source)) return this.reload([source]);
    // An undo step that swaps two versions of an asset needs the bytes of both, since a save replaces those on disk.
    const outside = isDeletedOutside ? undefined : (source.bytes ?? (await this.bytesOnDisk(path)));
    const conflict = this.isConflict(source) && { path, isDeletedOutside, isDeletedHere: !project.files.has(path) };
    const chosen = conflict && (side ?? (await askForSide(conflict)));
    await project.hold([path], this.readAsset).catch(() => {});
    if (chosen === 'mine') await this.keepVersion(path, 'outsideNotChosen', outside);
    if (chosen === 'outside')
      await this.keepVersion(path, 'unsavedNotChosen', project.heldBytes(path) ?? project.textOf(path));
    if (source.parsed && isOpaque(source.parsed.file)) source.parsed.file.bytes = outside;
    this.reload([source]);
    if (chosen === 'mine') project.undo(path);
  }

  private async bytesOnDisk(path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return (await readProjectFile(this.projectId, path).catch(() => undefined))?.bytes;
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
