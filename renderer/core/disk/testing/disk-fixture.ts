import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { afterEach, onTestFinished, vi } from 'vitest';
import { startServer } from '../../../../main/server/server';
import { sceneFiles, writeFiles } from '../../../../main/testing/files';
import { scratchDir } from '../../../../main/testing/scratch';
import { call, readVersion } from '../../../host/server';
import { interrupt } from '../../../ui/dialog';
import { track } from '../../../ui/progress';
import { toast } from '../../../ui/toast';
import { Disk } from '../disk';

import { system } from './killable-fs';

export const MAIN = '/main.scene.json';
export const [MINE, THEIRS] = ['Keep mine', 'Take the outside version'];
const realFetch = fetch;
export const base64 = (text) => Buffer.from(text).toString('base64');
export const said = () => vi.mocked(toast).mock.calls.map(([, message]) => message);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.resetAllMocks();
  Object.assign(system, { stepsLeft: Infinity, hasLinks: true, onReplace() {} });
});

/** A project, the real server and an editor's real `Disk`. A test file must mock the dialogs, the toasts and `node:fs/promises`. */
export class DiskFixture {
  home = scratchDir();
  dir = join(this.home, 'game');

  static async start(files = {}) {
    const fixture = new DiskFixture();
    writeFiles(fixture.dir, { ...sceneFiles([{ id: 'a' }]), ...files });
    onTestFinished(() => fixture.stop());
    await fixture.launch();
    return fixture;
  }

  async launch() {
    const places = { configDir: join(this.home, 'config'), projectsDir: this.home, examplesDir: this.home };
    this.server = await startServer({ dir: this.dir }, places);
    vi.stubGlobal('location', new URL(this.server.url));
    vi.stubGlobal('fetch', (path, options) => realFetch(this.server.origins.editor + path, options));
    this.projectId = this.server.workspace.project.id;
    this.disk = await track('Opening', (progress) => Disk.load(this.projectId, createRegistry(), progress));
    this.project = this.disk.project;
  }

  async stop() {
    this.disk?.stopWatching();
    await this.server?.close();
  }

  async edit(command) {
    if (command.op !== 'moveFile') await this.project.hold([command.file], this.disk.readAsset).catch(() => {});
    return this.project.execute([command], { document: command.file });
  }

  put(file, text) {
    return this.edit({ op: 'createFile', file, base64: base64(text), replace: true });
  }

  async changeOutside(files, choice) {
    writeFiles(this.dir, files);
    vi.mocked(interrupt).mockResolvedValue(choice);
    await this.disk.refresh();
  }

  onDisk(path) {
    return existsSync(join(this.dir, path)) ? readFileSync(join(this.dir, path), 'utf8') : undefined;
  }

  inMemory(path) {
    const [bytes, place] = [this.project.heldBytes(path), this.disk.placeOf(path)];
    if (bytes) return Buffer.from(bytes).toString();
    return this.project.textOf(path) ?? (place && this.onDisk(place.diskPath));
  }

  /** Oldest first. */
  async history() {
    const { versions } = await call('GET /api/history', undefined, { projectId: this.projectId });
    const read = async ({ id }) => Buffer.from(await readVersion(this.projectId, id)).toString();
    return Promise.all(versions.reverse().map(async (version) => ({ ...version, text: await read(version) })));
  }

  async kept(path) {
    return (await this.history()).filter((each) => each.path === path).map(({ reason, text }) => `${reason} ${text}`);
  }
}
