import { readFile, rm, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Problem } from '@diorama/engine/base/problem';
import type { Writer } from '@diorama/engine/host/versions';
import { explain, ifAbsent, Refusal } from '../refusal';
import { type Content, type StagedFile, stageFile } from './atomic-write';
import { withFolderLock } from './folder-lock';
import type { LocalHistory, NewVersion } from './local-history';

/** A file to write, or to delete when it has no `content`. */
export interface Replacement {
  /** Its name in the history and in messages. */
  path: string;
  /** Already judged by the guards of `locations.ts`. */
  location: string;
  content?: Content;
  /** Whether the file is still what the caller last saw. */
  isAsSeen(): Promise<boolean>;
}

/** A folder goes with its last file, since a project knows folders only through their files. */
async function remove(root: string, location: string): Promise<void> {
  await rm(location, { force: true });
  for (let dir = dirname(location); dir !== root; dir = dirname(dir)) {
    if (await rmdir(dir).catch(() => true)) return;
  }
}

function versionsOf({ path, location, content }: Replacement, by: Writer): NewVersion[] {
  if (content === undefined) return [{ path, by, reason: 'deleted', location }];
  return [
    { path, by, reason: 'overwritten', location },
    { path, by, reason: 'written', content },
  ];
}

async function requireAsSeen(replacements: readonly Replacement[]): Promise<void> {
  for (const { path, isAsSeen } of replacements) {
    if (!(await isAsSeen()))
      throw new Refusal(`${path} has changed on disk since it was read, so it was left as it is.`, 409);
  }
}

/** For `catch`: says which file a failure of the system kept from being saved. */
export const notSaved =
  (path: string) =>
  (error: unknown): never => {
    throw error instanceof Refusal ? error : new Error(`${path} could not be saved. ${explain(error)}`);
  };

/**
 * The one way that a user's files are overwritten or deleted. It changes nothing unless every file can be written and
 * is as it was seen, and first puts the old and the new content into the history. Returns the history's warnings.
 */
export async function replaceFiles(
  { dir, history }: { dir: string; history: LocalHistory },
  replacements: readonly Replacement[],
  by: Writer,
): Promise<Problem[]> {
  if (replacements.length === 0) return [];
  const staged: StagedFile[] = [];
  let failing = replacements[0].path;
  try {
    return await withFolderLock(dir, async () => {
      for (const { path, location, content } of replacements) {
        failing = path;
        const deletion = { commit: () => remove(dir, location), discard: async () => {} };
        staged.push(content === undefined ? deletion : await stageFile(location, content));
      }
      await requireAsSeen(replacements);
      const warnings = await history.keep(replacements.flatMap((each) => versionsOf(each, by)));
      // Other programs take no lock, and one may have written while the history was busy.
      await requireAsSeen(replacements);
      for (const [i, file] of staged.entries()) {
        failing = replacements[i].path;
        await file.commit();
      }
      return warnings.map((message): Problem => ({ severity: 'warning', file: replacements[0].path, message }));
    });
  } catch (error) {
    return notSaved(failing)(error);
  } finally {
    await Promise.all(staged.map((file) => file.discard()));
  }
}

/** Whether the file at `location` has exactly these bytes, or is absent when there are none. */
export async function holds(location: string, bytes: Uint8Array | undefined): Promise<boolean> {
  const current = await readFile(location).catch(ifAbsent);
  return current && bytes ? current.equals(bytes) : current === bytes;
}
