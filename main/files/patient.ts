// Renames and deletions that wait for other programs. On Windows a virus scanner or an indexer holds new files for seconds.
import { readdir, rename, rm, rmdir, unlink } from 'node:fs/promises';
import { codeOf, ifAbsent } from '../refusal';

const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 250;
/** Windows gives these for a held file too. Elsewhere they mean what they say, and waiting would not help. */
const WINDOWS_CODES = ['EPERM', 'EACCES'];

/** `location` is what to name if it gives up. `alsoHeld` are further codes that mean, on Windows, that it is held. */
async function patiently(location: string, change: () => Promise<void>, alsoHeld: string[] = []): Promise<void> {
  const codes = process.platform === 'win32' ? ['EBUSY', ...WINDOWS_CODES, ...alsoHeld] : ['EBUSY'];
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 10; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await change();
    } catch (error) {
      if (!codes.includes(codeOf(error))) throw error;
      if (Date.now() >= deadline) {
        const otherwise = WINDOWS_CODES.includes(codeOf(error)) ? ', or you have no permission to change it' : '';
        const message = `Another program is holding ${location}${otherwise}. Close that program and try again.`;
        throw new Error(message, { cause: error });
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** The system does not say which of the two is held, so it names `to`, which is the one that the user knows. */
export const renamePatiently = (from: string, to: string): Promise<void> => patiently(to, () => rename(from, to));

/** Removing a file that is already gone succeeds. */
export const removeFile = (location: string): Promise<void> =>
  patiently(location, () => unlink(location).catch(ifAbsent));

/** A file, or a folder with all that it holds. On Windows a deleted file stays in its folder until it is let go of. */
export const removeTree = (location: string): Promise<void> =>
  patiently(location, () => rm(location, { recursive: true, force: true }), ['ENOTEMPTY']);

/** Says whether it went. An empty folder that stays does no harm, so this never fails. */
export async function removeIfEmpty(folder: string): Promise<boolean> {
  try {
    // Windows calls a folder busy before it looks inside, and one that is to stay is not worth waiting for.
    if ((await readdir(folder)).length > 0) return false;
    await patiently(folder, () => rmdir(folder));
    return true;
  } catch {
    return false;
  }
}
