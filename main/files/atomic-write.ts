import { randomBytes } from 'node:crypto';
import { access, constants, mkdir, open, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ifAbsent } from '../refusal';
import { removeFile, renamePatiently } from './patient';

export type Content = string | Uint8Array;
/** What is too large to hold comes in chunks. */
export type StagedContent = Content | AsyncIterable<Uint8Array>;

export const isTemporaryName = (name: string): boolean => /^\.diorama-[0-9a-f]+\.tmp$/.test(name);

/** New content that is wholly on the disk, beside the file that it will replace. */
export interface StagedFile {
  commit(): Promise<void>;
  /** Harmless after `commit`. */
  discard(): Promise<void>;
}

/** Writes a new file wholly to the disk. It gets the mode of the file at `replaced`, which it is to be renamed over. */
export async function writeReplacement(location: string, content: StagedContent, replaced?: string): Promise<void> {
  const old = replaced === undefined ? undefined : await stat(replaced).catch(ifAbsent);
  // A rename would replace a read-only file without complaint.
  if (replaced !== undefined && old) await access(replaced, constants.W_OK);
  const handle = await open(location, 'wx');
  try {
    // Some file systems have no modes.
    if (old) await handle.chmod(old.mode).catch(() => {});
    const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const chunk of chunks) await handle.writeFile(chunk);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Staging is apart from committing so that a caller can check for a change, or stage more files, in between. */
export async function stageFile(target: string, content: StagedContent): Promise<StagedFile> {
  await mkdir(dirname(target), { recursive: true });
  // The dot hides it from the project, even if a crash leaves it behind.
  const temporary = join(dirname(target), `.diorama-${randomBytes(6).toString('hex')}.tmp`);
  const discard = (): Promise<void> => removeFile(temporary);
  await writeReplacement(temporary, content, target).catch(async (error) => {
    await discard();
    throw error;
  });
  return { commit: () => renamePatiently(temporary, target), discard };
}

/** Whatever happens, the file is afterwards wholly old or wholly new. */
export async function writeAtomically(target: string, content: StagedContent): Promise<void> {
  const staged = await stageFile(target, content);
  await staged.commit().catch(async (error) => {
    await staged.discard();
    throw error;
  });
}
