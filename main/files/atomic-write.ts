import { randomBytes } from 'node:crypto';
import { access, constants, mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { codeOf, ifAbsent } from '../refusal';

export type Content = string | Uint8Array;

/** New content that is wholly on the disk, beside the file that it will replace. */
export interface StagedFile {
  commit(): Promise<void>;
  /** Harmless after `commit`. */
  discard(): Promise<void>;
}

/** On Windows a virus scanner or an indexer often holds a new file for a moment. */
async function renamePatiently(from: string, to: string, triesLeft = 10): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    const isHeld = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error));
    if (!isHeld || triesLeft === 0) throw error;
    await delay(50);
    await renamePatiently(from, to, triesLeft - 1);
  }
}

/** Staging is apart from committing so that a caller can check for a change, or stage more files, in between. */
export async function stageFile(target: string, content: Content): Promise<StagedFile> {
  const old = await stat(target).catch(ifAbsent);
  // A rename would replace a read-only file without complaint.
  if (old) await access(target, constants.W_OK);
  await mkdir(dirname(target), { recursive: true });
  // The dot hides it from the project, even if a crash leaves it behind.
  const temporary = join(dirname(target), `.diorama-${randomBytes(6).toString('hex')}.tmp`);
  const discard = (): Promise<void> => rm(temporary, { force: true });
  const handle = await open(temporary, 'wx');
  try {
    try {
      // Some file systems have no modes.
      if (old) await handle.chmod(old.mode).catch(() => {});
      await handle.writeFile(content);
      await handle.sync();
    } finally {
      await handle.close();
    }
  } catch (error) {
    await discard();
    throw error;
  }
  return { commit: () => renamePatiently(temporary, target), discard };
}

/** Whatever happens, the file is afterwards wholly old or wholly new. */
export async function writeAtomically(target: string, content: Content): Promise<void> {
  const staged = await stageFile(target, content);
  await staged.commit().finally(staged.discard);
}
