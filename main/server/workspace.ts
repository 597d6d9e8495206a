import { randomUUID } from 'node:crypto';
import { Emitter } from '@diorama/engine/base/emitter';
import type { PackedGame } from '../export/packed-game';
import { folderIdentity } from '../files/locations';
import type { ProjectFolder } from '../files/project-folder';
import { createQueue } from '../files/queue';
import { ProjectWatcher } from '../files/watcher';
import { BackupStore } from '../projects/backups';
import { announceEditor, type EditorAddress, withdrawEditor } from '../projects/editor-addresses';
import { openProjectFolder } from '../projects/open-folder';
import { exampleDir, ownCopyOf } from '../projects/templates';
import { UserConfig } from '../projects/user-config';
import { explain, Refusal } from '../refusal';
import { AssistantRelay } from './assistant-relay';

export interface Places {
  configDir: string;
  projectsDir: string;
  examplesDir: string;
}

export interface OpenProject {
  id: string;
  folder: ProjectFolder;
  /** What the folder is still known by after a rename. */
  identity: string | undefined;
  watcher: ProjectWatcher;
  closed: Emitter;
  assistants: AssistantRelay;
  /** For its preview. */
  lastExport?: PackedGame;
}

/** What one server has open. */
export class Workspace {
  readonly places: Places;
  readonly config: UserConfig;
  readonly backups: BackupStore;
  project: OpenProject | undefined;
  private address: EditorAddress | undefined;
  private readonly inOrder = createQueue();

  constructor(places: Places) {
    this.places = places;
    this.backups = new BackupStore(places.configDir);
    this.config = new UserConfig(places.configDir);
  }

  /** A folder that cannot be opened leaves the open project as it is. */
  open(dir: string): Promise<void> {
    return this.inOrder(async () => {
      const folder = await openProjectFolder(dir, this.places.configDir);
      if (folder.dir === this.project?.folder.dir) return;
      await this.enter(randomUUID(), folder);
    });
  }

  /**
   * Points a project whose folder has gone at where it is now. It keeps its id, so its windows carry on with their
   * unsaved work, and its history and backups move along.
   */
  relocate({ id, folder: old }: OpenProject, dir: string): Promise<{ dir: string; warnings: string[] }> {
    return this.inOrder(async () => {
      const folder = await openProjectFolder(dir, this.places.configDir);
      if (this.project?.id !== id) throw new Refusal('The project has been closed. Open it again.', 403);
      if (folder.dir === old.dir) return { dir: folder.dir, warnings: [] };
      if (!(await old.isGone())) throw new Refusal(`The project is still in ${old.dir}. Open the other one instead.`);
      const warnings = await Promise.all([folder.history.adopt(old.dir), this.backups.move(old.dir, folder.dir)]).then(
        () => [],
        (error) => [`The local history and backups could not be moved along with the project. ${explain(error)}`],
      );
      await this.enter(id, folder);
      return { dir: folder.dir, warnings };
    });
  }

  async openExample(template: string): Promise<void> {
    const { examplesDir, projectsDir } = this.places;
    await this.open(await ownCopyOf(await exampleDir(examplesDir, template), projectsDir));
  }

  /** From now on, `diorama mcp` finds this server by whichever project it has open. */
  announce(address: EditorAddress): Promise<void> {
    this.address = address;
    return this.inOrder(() => this.readdress(undefined));
  }

  close(): Promise<void> {
    return this.inOrder(() => this.replace(undefined));
  }

  private async enter(id: string, folder: ProjectFolder): Promise<void> {
    const watcher = new ProjectWatcher(folder);
    await watcher.ready;
    await this.replace({
      id,
      folder,
      identity: await folderIdentity(folder.dir),
      watcher,
      closed: new Emitter(),
      assistants: new AssistantRelay(),
    });
    await this.config
      .addRecent(folder.dir)
      .catch((error) => console.error(`Recent projects cannot be kept in ${this.places.configDir}. ${explain(error)}`));
  }

  private async replace(next: OpenProject | undefined): Promise<void> {
    const old = this.project;
    this.project = next;
    old?.closed.emit();
    await Promise.all([old?.watcher.close(), this.readdress(old)]);
  }

  /** With a config folder that cannot be written, an assistant edits the files on disk instead. */
  private async readdress(old: OpenProject | undefined): Promise<void> {
    const { address, project } = this;
    const { configDir } = this.places;
    if (address && old) await withdrawEditor(configDir, old.folder.dir, address).catch(() => {});
    if (address && project) await announceEditor(configDir, project.folder.dir, address).catch(() => {});
  }
}
