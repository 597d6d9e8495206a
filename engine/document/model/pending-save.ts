import type { ProjectFile } from './project-file';
import { filesNamedBy } from './references';
import type { ProjectReader } from './transaction';

/** What one path must hold after a save. Pass it to `markSaved` once that has succeeded. */
export interface PendingSave {
  path: string;
  /** Undefined for a deletion, and for a moved asset whose bytes are only on disk. */
  content: string | Uint8Array<ArrayBuffer> | undefined;
  /** Where the disk already has this content, so that a rename saves it. That path is also among the pending saves. */
  from?: string;
  version: number;
  /** Undefined for a deletion. */
  file?: ProjectFile;
}

export const isDeletion = ({ file }: PendingSave): boolean => file === undefined;

/**
 * Writes come before deletions, so that a save cut short never leaves a reference with nothing behind it; but where only
 * case differs, some systems see one file, so the old goes first.
 */
export function inSavingOrder(saves: readonly PendingSave[]): PendingSave[] {
  const [writes, deletions] = [saves.filter((save) => !isDeletion(save)), saves.filter(isDeletion)];
  const written = new Set(writes.map(({ path }) => path.toLowerCase()));
  const isTwin = ({ path }: PendingSave): boolean => written.has(path.toLowerCase());
  return [...deletions.filter(isTwin), ...writes, ...deletions.filter((save) => !isTwin(save))];
}

/**
 * What can still be saved when the files at `failed` cannot, without breaking a reference on disk. Nothing is moved or
 * deleted, since a file that failed may still name the old path. Nor is a file written that names one which does not arrive.
 */
export function savesSafeAfterFailure(
  project: ProjectReader,
  saves: readonly PendingSave[],
  failed: ReadonlySet<string>,
  isOnDisk: (path: string) => boolean,
): PendingSave[] {
  const moving = new Set(saves.flatMap(({ path, from }) => (from === undefined ? [] : [path, from])));
  const left = new Set(saves.filter((save) => !isDeletion(save) && !failed.has(save.path) && !moving.has(save.path)));
  const named = new Map(Array.from(left, (save) => [save, filesNamedBy(project, save.path)]));
  const absent = new Set([...moving, ...[...failed].filter((path) => !isOnDisk(path))]);
  for (let before = -1; before !== left.size; ) {
    before = left.size;
    for (const save of left) {
      if (!named.get(save)?.some((path) => absent.has(path))) continue;
      left.delete(save);
      if (!isOnDisk(save.path)) absent.add(save.path);
    }
  }
  return [...left];
}
