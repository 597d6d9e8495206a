import { randomUUID } from 'node:crypto';
import { Emitter } from '@diorama/engine/base/emitter';
import type { ProjectFolder } from '../files/project-folder';
import { createQueue } from '../files/queue';
import { ProjectWatcher } from '../files/watcher';
import { BackupStore } from '../projects/backups';
import { openProjectFolder } from '../projects/load';
import { exampleDir, ownCopyOf } from '../projects/templates';
import { UserConfig } from '../projects/user-config';
import { explain } from '../refusal';

export interface Places {
  configDir: string;
  projectsDir: string;
  examplesDir: string;
}

export interface OpenProject {
  id: string;
  folder: ProjectFolder;
  watcher: ProjectWatcher;
  closed: Emitter;
  /** The whole of the last export, for its preview. */
  exportedScript?: string;
}

/** What one server has open. */
export class Workspace {
  readonly places: Places;
  readonly config: UserConfig;
  readonly backups: BackupStore;
  project: OpenProject | undefined;
  private readonly inOrder = createQueue();

  constructor(places: Places) {
    this.places = places;
    this.backups = new BackupStore(places.configDir);
    this.config = new UserConfig(places.configDir);
  }

  /** A folder that cannot be opened leaves the open project as it is. */
  open(dir: string): Promise<void> {
    return this.inOrder(async () => {
      const folder = await openProjectFolder(dir);
      if (folder.dir === this.project?.folder.dir) return;
      const watcher = new ProjectWatcher(folder);
      await watcher.ready;
      await this.replace({ id: randomUUID(), folder, watcher, closed: new Emitter() });
      await this.config
        .addRecent(folder.dir)
        .catch((error) =>
          console.error(`Recent projects cannot be kept in ${this.places.configDir}. ${explain(error)}`),
        );
    });
  }

  async openExample(template: string): Promise<void> {
    const { examplesDir, projectsDir } = this.places;
    await this.open(await ownCopyOf(await exampleDir(examplesDir, template), projectsDir));
  }

  close(): Promise<void> {
    return this.inOrder(() => this.replace(undefined));
  }

  private async replace(next: OpenProject | undefined): Promise<void> {
    const old = this.project;
    this.project = next;
    old?.closed.emit();
    await old?.watcher.close();
  }
}
