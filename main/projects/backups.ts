import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isJsonArray, isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import type { Backup } from '@diorama/engine/host/api';
import { writeAtomically } from '../files/atomic-write';
import type { NewVersion } from '../files/local-history';
import { removeFile } from '../files/patient';
import type { ProjectFolder } from '../files/project-folder';
import { createQueue } from '../files/queue';
import { Refusal } from '../refusal';

function isBackup(value: unknown): value is Backup {
  if (!isJsonObject(value) || !isJsonArray(value.files) || typeof value.time !== 'number') return false;
  const isFile = (file: unknown): boolean =>
    isJsonObject(file) &&
    typeof file.path === 'string' &&
    Object.values(file).every((part) => typeof part === 'string');
  const isMove = (move: unknown): boolean =>
    isJsonObject(move) && [move.from, move.to, move.stamp].every((part) => typeof part === 'string');
  const { id, files, moves = [] } = value;
  const hasSoundLists = files.every(isFile) && isJsonArray(moves) && moves.every(isMove);
  return typeof id === 'string' && /^[a-z\d-]{1,64}$/i.test(id) && hasSoundLists;
}

/** Unsaved work, kept in the user's config folder so that it never shows up in a project or its repository. */
export class BackupStore {
  private readonly dir: string;
  private readonly inOrder = createQueue();

  constructor(configDir: string) {
    this.dir = join(configDir, 'backups');
  }

  /** A damaged backup is passed over, and left where it is. */
  list(projectDir: string): Promise<Backup[]> {
    return this.inOrder(async () => {
      const dir = this.dirOf(projectDir);
      const names = (await readdir(dir).catch(() => [])).filter((name) => name.endsWith('.json'));
      const contents = await Promise.all(
        names.map((name) =>
          readFile(join(dir, name), 'utf8')
            .then(JSON.parse)
            .catch(() => undefined),
        ),
      );
      return contents.filter(isBackup).sort((a, b) => a.time - b.time);
    });
  }

  async keep(projectDir: string, backup: JsonObject): Promise<void> {
    if (!isBackup(backup)) throw new Refusal('The body of the request is not a backup.');
    const location = join(this.dirOf(projectDir), `${backup.id}.json`);
    await this.inOrder(() =>
      backup.files.length > 0 || backup.moves?.length
        ? writeAtomically(location, JSON.stringify(backup))
        : removeFile(location),
    );
  }

  /** Removes a backup whose work the user has given up, after putting its files into the history. Returns its warnings. */
  async discard({ dir, history }: ProjectFolder, backup: JsonObject): Promise<string[]> {
    if (!isBackup(backup)) throw new Refusal('The body of the request is not a backup.');
    const versions = backup.files.flatMap(({ path, text, base64 }): NewVersion[] => {
      const content = base64 === undefined ? text : Buffer.from(base64, 'base64');
      return content === undefined ? [] : [{ path, reason: 'discarded', by: 'editor', content }];
    });
    const warnings = await history.keep(versions);
    await this.keep(dir, { id: backup.id, time: backup.time, files: [] });
    return warnings;
  }

  /** Follows a project whose folder has moved. */
  async move(oldDir: string, newDir: string): Promise<void> {
    for (const backup of await this.list(oldDir)) {
      await this.keep(newDir, { ...backup });
      await this.keep(oldDir, { ...backup, files: [], moves: [] });
    }
  }

  private dirOf(projectDir: string): string {
    return join(this.dir, createHash('sha256').update(projectDir).digest('hex').slice(0, 24));
  }
}
