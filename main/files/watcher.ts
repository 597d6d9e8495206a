import { stat } from 'node:fs/promises';
import { Emitter } from '@diorama/engine/base/emitter';
import { type FileEvent, NO_FILE_STAMP } from '@diorama/engine/host/api';
import { type FSWatcher, watch } from 'chokidar';
import { explain } from '../refusal';
import { isIgnoredName } from './locations';
import type { ProjectFolder } from './project-folder';
import { createQueue } from './queue';

/** chokidar drops changes that come within 50 ms of another, so a file is looked at only once that has passed. */
const SETTLE_MS = 70;
/** No system reliably reports that a watched folder, or one above it, was renamed, so it is looked at this often. */
const FOLDER_CHECK_MS = 1000;

/** Announces each change of a project file's stamp. */
export class ProjectWatcher {
  readonly events = new Emitter<FileEvent>();
  /** Fires when the folder goes, or another takes its place. Changes may have been missed around it. */
  readonly interrupted = new Emitter();
  /** No change after this is missed. */
  readonly ready: Promise<void>;
  private readonly folder: ProjectFolder;
  private watcher: FSWatcher | undefined;
  /** The disk's number for the folder that is being watched. */
  private watchedInode: bigint | undefined;
  private isClosed = false;
  private readonly folderCheck = setInterval(() => this.followFolder(), FOLDER_CHECK_MS).unref();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly announced = new Map<string, string>();
  private readonly inOrder = createQueue();

  constructor(folder: ProjectFolder) {
    this.folder = folder;
    this.ready = this.followFolder();
  }

  /** Watches whichever folder is now at the project's place, if that is not the one being watched. */
  followFolder(): Promise<void> {
    return this.inOrder(async () => {
      const inode = (await stat(this.folder.dir, { bigint: true }).catch(() => undefined))?.ino;
      if (this.isClosed || inode === this.watchedInode) return;
      this.watchedInode = inode;
      this.announced.clear();
      await this.watcher?.close();
      if (inode !== undefined) await this.start();
      this.interrupted.emit();
    });
  }

  private start(): Promise<void> {
    const { folder } = this;
    const watcher = watch(folder.dir, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (location) => folder.pathOf(location)?.split('/').some(isIgnoredName) ?? false,
    });
    this.watcher = watcher;
    watcher.on('error', (error) => console.error(`Changes on disk may go unnoticed: ${explain(error)}`));
    watcher.on('all', (event, location) => {
      const path = folder.pathOf(location);
      // chokidar has let go of the folder, even if it is back by the next check. No folder has this number.
      if (path === '/' && event === 'unlinkDir') this.watchedInode = -1n;
      if (path === undefined || event.endsWith('Dir')) return;
      clearTimeout(this.timers.get(path));
      this.timers.set(
        path,
        setTimeout(() => this.look(path, event === 'add'), SETTLE_MS),
      );
    });
    return new Promise((resolve) => watcher.once('ready', () => resolve()));
  }

  /** `isNew` keeps quiet about a file that came and went, or that is not part of the project. */
  look(path: string, isNew = false): void {
    this.timers.delete(path);
    void this.inOrder(async () => {
      const stamp = await this.folder.stampOf(path);
      if (stamp === (this.announced.get(path) ?? (isNew ? NO_FILE_STAMP : undefined))) return;
      this.announced.set(path, stamp);
      this.events.emit({ path, stamp });
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.folderCheck);
    await this.inOrder(async () => this.watcher?.close());
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
