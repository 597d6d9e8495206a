import { toBase64 } from '@diorama/engine/base/base64';
import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { clamp } from '@diorama/engine/base/math/scalar';
import { messageOf } from '@diorama/engine/base/problem';
import { isDeletion } from '@diorama/engine/document/model/pending-save';
import { isOpaque } from '@diorama/engine/document/model/project-file';
import type { Backup } from '@diorama/engine/host/api';
import { call, ServerError } from '../../host/server';
import { ask } from '../../ui/dialog';
import { toast } from '../../ui/toast';
import type { Disk } from './disk';

const PAUSE_MILLISECONDS = 1000;
/** A backup holds up the page while it is put together, so a slow one waits for a pause this many times as long. */
const PAUSE_FOR_COST = 20;
/** Edits that never pause are still backed up this often. */
const LONGEST_WAIT_MILLISECONDS = 15_000;

type Work = Pick<Backup, 'files' | 'moves'>;

export const isEmpty = ({ files, moves = [] }: Work): boolean => files.length + moves.length === 0;

/** Keeps a copy of this window's unsaved work with the server, and removes it once there is none. */
export class Backups {
  private readonly id = crypto.randomUUID();
  private readonly projectId: string;
  private readonly disk: Disk;
  private readonly cleanups: Unsubscribe[];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince: number | undefined;
  /** What the last backup took to put together. */
  private costMilliseconds = 0;
  private exists = false;
  private writing: Promise<void> = Promise.resolve();

  constructor(projectId: string, disk: Disk) {
    this.projectId = projectId;
    this.disk = disk;
    const { project } = disk;
    this.cleanups = [
      project.changes.subscribe(() => this.schedule()),
      project.historyChanges.subscribe(() => this.schedule()),
    ];
    // The lock lasts as long as the window does, which tells other windows that its backup is no leftover.
    void navigator.locks.request(
      this.lockOf(this.id),
      () => new Promise<void>((release) => this.cleanups.push(release)),
    );
  }

  /** The backups of windows that are gone, or that belong to a server that is gone and so can no longer save. */
  async leftovers(): Promise<Backup[]> {
    const [{ backups }, { held = [] }] = await Promise.all([
      call('GET /api/backups', undefined, { projectId: this.projectId }),
      navigator.locks.query(),
    ]);
    return backups.filter(({ id }) => !held.some(({ name }) => name === this.lockOf(id)));
  }

  /** Backs up at once. Resolves when that is done, or has failed and said so. */
  write(): Promise<void> {
    const startedAt = performance.now();
    const work = this.unsavedWork();
    if (!isEmpty(work)) this.costMilliseconds = performance.now() - startedAt;
    return this.send(work);
  }

  /** Backs up to a restarted server, which has the same project under another id. It throws if that fails. */
  async handOver(projectId: string): Promise<void> {
    await call('POST /api/backup', { id: this.id, time: Date.now(), ...this.unsavedWork() }, { projectId });
  }

  /** Removes a backup whose work is safe elsewhere. */
  remove(id: string): Promise<void> {
    return this.send({ files: [] }, id);
  }

  /** Gives up unsaved work, which moves it to the local history. By default this window's own, until its next edit. */
  async discard(backup: Backup = { id: this.id, time: Date.now(), ...this.unsavedWork() }): Promise<void> {
    if (backup.id === this.id) clearTimeout(this.timer);
    await this.writing;
    const { warnings = [] } = await call('POST /api/backup/discard', backup, { projectId: this.projectId }).catch(
      (error) => ({ warnings: [`The discarded changes were not kept. ${messageOf(error)}`] }),
    );
    this.disk.versionsKept.emit();
    // A toast would go unread, since the project may be about to close.
    if (warnings.length > 0) await ask('Local History', warnings.join('\n'), ['OK']);
  }

  settled(): Promise<void> {
    return this.writing;
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const cleanup of this.cleanups) cleanup();
  }

  private lockOf(backupId: string): string {
    return `${this.projectId} ${backupId}`;
  }

  /** An asset that was only moved is listed as that, since its bytes are safe on disk. */
  private unsavedWork(): Work {
    const { disk } = this;
    const saves = disk.project.unsaved();
    const moves = saves.flatMap(({ path: to, from, file }) =>
      from !== undefined && isOpaque(file) ? { from, to, stamp: disk.stampOf(from) } : [],
    );
    const [sources, destinations] = [new Set(moves.map(({ from }) => from)), new Set(moves.map(({ to }) => to))];
    const files = saves
      .filter((save) => !destinations.has(save.path) && !(isDeletion(save) && sources.has(save.path)))
      .map(({ path, content }) => ({
        path,
        stamp: disk.stampOf(path),
        ...(typeof content === 'string' ? { text: content } : content && { base64: toBase64(content) }),
      }));
    return moves.length > 0 ? { files, moves } : { files };
  }

  private schedule(): void {
    clearTimeout(this.timer);
    this.waitingSince ??= Date.now();
    const isDue =
      this.disk.project.dirtyPaths().length === 0 || Date.now() - this.waitingSince > LONGEST_WAIT_MILLISECONDS;
    const pause = clamp(this.costMilliseconds * PAUSE_FOR_COST, PAUSE_MILLISECONDS, LONGEST_WAIT_MILLISECONDS);
    if (isDue) void this.write();
    else this.timer = setTimeout(() => this.write(), pause);
  }

  private send(work: Work, id: string = this.id): Promise<void> {
    if (id === this.id) {
      clearTimeout(this.timer);
      this.waitingSince = undefined;
      if (!this.exists && isEmpty(work)) return this.writing;
      this.exists = !isEmpty(work);
    }
    const post = (): Promise<unknown> =>
      call('POST /api/backup', { id, time: Date.now(), ...work }, { projectId: this.projectId });
    this.writing = this.writing.then(post).then(
      () => undefined,
      (error) => {
        // The status bar already tells of a lost or restarted server.
        if (!(error instanceof ServerError && [0, 401, 403].includes(error.status)))
          toast('warning', `Unsaved work could not be backed up. ${messageOf(error)}`);
      },
    );
    return this.writing;
  }
}
