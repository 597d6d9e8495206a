import { Emitter } from '@diorama/engine/base/emitter';
import { type FileEvent, NO_FILE_STAMP } from '@diorama/engine/host/api';
import { type FSWatcher, watch } from 'chokidar';
import { explain } from '../refusal';
import { isIgnoredName, type ProjectFolder } from './project-folder';
import { createQueue } from './queue';

/** chokidar drops changes that come within 50 ms of another, so a file is looked at only once that has passed. */
const SETTLE_MS = 70;

/** Announces each change of a project file's stamp. */
export class ProjectWatcher {
  readonly events = new Emitter<FileEvent>();
  /** No change after this is missed. */
  readonly ready: Promise<void>;
  private readonly folder: ProjectFolder;
  private readonly watcher: FSWatcher;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly announced = new Map<string, string>();
  private readonly inOrder = createQueue();

  constructor(folder: ProjectFolder) {
    this.folder = folder;
    this.watcher = watch(folder.dir, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (location) => folder.pathOf(location)?.split('/').some(isIgnoredName) ?? false,
    });
    this.ready = new Promise((resolve) => this.watcher.once('ready', () => resolve()));
    this.watcher.on('error', (error) => console.error(`Changes on disk may go unnoticed: ${explain(error)}`));
    this.watcher.on('all', (event, location) => {
      const path = folder.pathOf(location);
      if (path === undefined || event.endsWith('Dir')) return;
      clearTimeout(this.timers.get(path));
      this.timers.set(
        path,
        setTimeout(() => this.look(path, event === 'add'), SETTLE_MS),
      );
    });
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
    for (const timer of this.timers.values()) clearTimeout(timer);
    await this.watcher.close();
  }
}
