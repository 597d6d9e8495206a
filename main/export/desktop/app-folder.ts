// Replaces an export's folder as a whole. The new one is made beside it, and the two change places by two renames.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { DesktopTarget } from '@diorama/engine/document/schema/export-settings';
import { withFolderLock } from '../../files/folder-lock';
import { removeIfEmpty, removeTree, renamePatiently } from '../../files/patient';
import { APP_MARKER } from '../../files/recognize-export';
import { codeOf, explain, ifAbsent, Refusal } from '../../refusal';
import { requireNoOtherTarget } from '../earlier-export';

/** The marker's first line is the target, and the others are what the export put at the top of its folder. */
async function markerIn(dir: string): Promise<{ target?: string; own: string[] }> {
  const text = await readFile(join(dir, APP_MARKER), 'utf8').catch(ifAbsent);
  const [target, ...names] = text?.trim().split(/\r?\n/) ?? [];
  return { target, own: [APP_MARKER, ...names] };
}

/** macOS may give a name back with its accents apart, and two of the systems ignore case. */
const keyOf = (name: string): string => name.normalize('NFC').toLowerCase();

async function usersFilesIn(dir: string): Promise<string[]> {
  const own = (await markerIn(dir)).own.map((name) => name.normalize('NFC'));
  return ((await readdir(dir).catch(ifAbsent)) ?? []).filter((name) => !own.includes(name.normalize('NFC')));
}

export async function requireReplaceable(out: string, target: DesktopTarget): Promise<void> {
  if (!existsSync(out)) return;
  const earlier = (await markerIn(out)).target;
  if (earlier === target) return;
  await requireNoOtherTarget(out, target);
  if (!(await readdir(out).catch(ifAbsent))?.every((name) => name.startsWith('.')))
    throw new Refusal(`${out} already exists and is not a Diorama export, so it was left alone. Choose another name.`);
}

/** Takes a swap back if the new folder has not taken its place, and otherwise ends it. It is safe to stop and run again. */
async function settle(out: string, old: string): Promise<void> {
  if (!existsSync(old)) return;
  if (!existsSync(join(out, APP_MARKER))) {
    // Someone may have made the folder anew since.
    await removeIfEmpty(out);
    if (existsSync(out))
      throw new Refusal(
        `An export that was stopped left the earlier one in ${old}, and ${out} is something else now. Move that away.`,
      );
    return renamePatiently(old, out);
  }
  for (const name of await usersFilesIn(old)) {
    if (existsSync(join(out, name)))
      throw new Refusal(
        `An export that was stopped left your ${name} in ${old}, and ${out} has another. Delete one of them.`,
      );
    await renamePatiently(join(old, name), join(out, name));
  }
  // Half deleted and without its marker, the rest would pass for the user's files.
  await renamePatiently(old, join(dirname(old), 'scratch', 'old'));
}

async function swap(out: string, fresh: string, old: string, target: DesktopTarget): Promise<void> {
  const own = (await readdir(fresh)).sort();
  await writeFile(join(fresh, APP_MARKER), `${[target, ...own].join('\n')}\n`, { flush: true });
  await requireReplaceable(out, target);
  const clash = (await usersFilesIn(out)).find((name) => own.map(keyOf).includes(keyOf(name)));
  if (clash) throw new Refusal(`${join(out, clash)} is your own, and the app needs that name. Move or rename it.`);
  if (existsSync(out))
    await renamePatiently(out, old).catch((error) => {
      throw new Error(
        `The earlier export could not be moved away. If the game is running, close it. ${explain(error)}`,
      );
    });
  await renamePatiently(fresh, out).finally(() => settle(out, old));
}

/** Its name is always the same, so the next export finds what a crash has left. The dot hides it from a project. */
const workFolderOf = (out: string): string => join(dirname(out), `.${basename(out)}.diorama-staging`);

/** Holds the lock of the work folder, in which `scratch` is empty and no swap is half done. */
async function inWorkFolder(out: string, work: (scratch: string, old: string) => Promise<void>): Promise<void> {
  const dir = workFolderOf(out);
  const [scratch, old] = [join(dir, 'scratch'), join(dir, 'old')];
  let hasBegun = false;
  await mkdir(dir, { recursive: true });
  try {
    await withFolderLock(dir, async () => {
      hasBegun = true;
      await removeTree(scratch);
      await mkdir(scratch);
      try {
        await settle(out, old);
        await removeTree(join(scratch, 'old'));
        await work(scratch, old);
      } finally {
        // What is still held, such as a running game's program, goes at the next export.
        await removeTree(scratch).catch(() => {});
      }
    });
  } catch (error) {
    // The export that this one waited for has taken the folder away.
    if (!hasBegun && codeOf(error) === 'ENOENT') return await inWorkFolder(out, work);
    throw error;
  } finally {
    await removeIfEmpty(dir);
  }
}

/** Puts right what an export left that was killed, so that the earlier one is back even if this one gets no further. */
export async function recoverFolder(out: string): Promise<void> {
  if (existsSync(workFolderOf(out))) await inWorkFolder(out, async () => {});
}

/** `make` makes the folder `fresh`, and may use `scratch`. What the user has added at the top of `out` stays. */
export function replaceFolder(
  out: string,
  target: DesktopTarget,
  make: (fresh: string, scratch: string) => Promise<void>,
): Promise<void> {
  return inWorkFolder(out, async (scratch, old) => {
    const fresh = join(scratch, 'new');
    await make(fresh, scratch);
    await swap(out, fresh, old, target);
  });
}
