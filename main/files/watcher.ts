import { stat } from 'node:fs/promises';
import { Emitter } from '@diorama/engine/base/emitter';
import { type FileEvent, NO_FILE_STAMP } from '@diorama/engine/host/api';
import { type FSWatcher, watch } from 'chokidar';
import { explain } from '../refusal';
import { CaseChecker } from './letter-case';
import { isIgnoredName } from './locations';
import type { ProjectFolder } from './project-folder';
import { createQueue } from './queue';
import { isInExportedApp } from './recognize-export';

/** chokidar drops changes that come within 50 ms of another, so a file is looked at only once that has passed. */
const SETTLE_MS = 70;
/** Changes that keep coming, as in a checkout, are gathered for this long at most, so that they are announced together. */
const LONGEST_GATHERING_MS = 1000;
/** No system reliably reports that a watched folder, or one above it, was renamed, so it is looked at this often. */
const FOLDER_CHECK_MS = 1000;

/** Announces each change of a project file's stamp, in batches. */
export class ProjectWatcher {
  readonly events = new Emitter<FileEvent[]>();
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
  /** The files to look at, with when each last changed. `isNew` keeps quiet about one that came and went, or is no part of the project. */
  private readonly changed = new Map<string, { time: number; isNew: boolean }>();
  private timer: NodeJS.Timeout | undefined;
  private gatheringSince = 0;
  private lastChange = 0;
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
      ignored: (location) =>
        folder.pathOf(location)?.split('/').some(isIgnoredName) || isInExportedApp(folder.dir, location),
    });
    this.watcher = watcher;
    watcher.on('error', (error) => console.error(`Changes on disk may go unnoticed: ${explain(error)}`));
    watcher.on('all', (event, location) => {
      const path = folder.pathOf(location);
      // chokidar has let go of the folder, even if it is back by the next check. No folder has this number.
      if (path === '/' && event === 'unlinkDir') this.watchedInode = -1n;
      if (path === undefined || event.endsWith('Dir')) return;
      this.lastChange = performance.now();
      if (this.changed.size === 0) this.gatheringSince = this.lastChange;
      this.changed.set(path, { time: this.lastChange, isNew: event === 'add' });
      this.timer ??= setTimeout(() => this.lookWhenQuiet(), SETTLE_MS);
    });
    return new Promise((resolve) => watcher.once('ready', () => resolve()));
  }

  private lookWhenQuiet(): void {
    const now = performance.now();
    const isDue = now - this.lastChange >= SETTLE_MS || now - this.gatheringSince >= LONGEST_GATHERING_MS;
    const settled = isDue ? [...this.changed].filter(([, { time }]) => now - time >= SETTLE_MS) : [];
    for (const [path] of settled) this.changed.delete(path);
    if (isDue) this.gatheringSince = now;
    this.timer = this.changed.size > 0 ? setTimeout(() => this.lookWhenQuiet(), SETTLE_MS / 2) : undefined;
    if (settled.length === 0) return;
    void this.inOrder(async () => {
      // A save's files are announced when it ends, and half of one would only be taken for a conflict.
      await this.folder.saved();
      const stamps = await this.folder.stampsOf(settled.map(([path]) => path));
      const events = settled.map(([path], i) => ({ path, stamp: stamps[i] }));
      // After a change of case, the old name still leads to the file on some disks.
      const checker = new CaseChecker(this.folder.dir);
      for (const event of events)
        if (event.stamp !== NO_FILE_STAMP && (await checker.isInOtherCase(event.path))) event.stamp = NO_FILE_STAMP;
      const isNews = ({ path, stamp }: FileEvent, i: number): boolean =>
        stamp !== NO_FILE_STAMP || !settled[i][1].isNew || this.announced.has(path);
      this.announce(events.filter(isNews));
    });
  }

  /** Tells of the stamps that have not been told of yet. */
  announce(events: readonly FileEvent[]): void {
    const news = events.filter(({ path, stamp }) => stamp !== this.announced.get(path));
    for (const { path, stamp } of news) this.announced.set(path, stamp);
    if (news.length > 0) this.events.emit(news);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.folderCheck);
    await this.inOrder(async () => this.watcher?.close());
    clearTimeout(this.timer);
  }
}
