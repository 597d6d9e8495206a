// What may be at the place of an export. Only an earlier export for the same target is ever replaced.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { APP_FILES, PAGE_FILE } from '@diorama/engine/bundle/page';
import { isDesktop, type Target } from '@diorama/engine/document/schema/export-settings';
import { TARGET_INFO } from '@diorama/engine/host/targets';
import { APP_MARKER, exportedZipNames, isExportedPage } from '../files/recognize-export';
import { ifAbsent, Refusal } from '../refusal';

/** The first line of a phone project's marker. Android and iOS can share its folder. */
export const PHONE_MARK = 'phone';
type Kind = Exclude<Target, 'android' | 'ios'> | typeof PHONE_MARK;

/** A folder with one of these would pass for something that it is not. */
const FILE_ENDING = /^\.(?:exe|msi|app|dmg|pkg|appimage|deb|zip|gz|html?|apk|aab|ipa)$/i;

const kindOf = (target: Target): Kind => (target === 'android' || target === 'ios' ? PHONE_MARK : target);

async function kindAt(out: string): Promise<Kind | undefined> {
  const mark = (await readFile(join(out, APP_MARKER), 'utf8').catch(ifAbsent))?.trim().split(/\r?\n/)[0];
  if (mark === PHONE_MARK || isDesktop(mark)) return mark;
  if (await isExportedPage(join(out, PAGE_FILE))) return existsSync(join(out, APP_FILES.worker)) ? 'pwa' : 'web';
  if (await isExportedPage(out)) return 'web';
  const names = await exportedZipNames(out);
  return names && (names.includes(APP_FILES.worker) ? 'pwa' : 'web');
}

/** Refuses a place that holds an export for another target, and says which. */
export async function requireNoOtherTarget(out: string, target: Target): Promise<void> {
  const found = await kindAt(out);
  if (!found || found === kindOf(target)) return;
  const earlier = found === PHONE_MARK ? 'Android or iOS' : `${TARGET_INFO[found].label} (--target ${found})`;
  const harm =
    found === 'pwa' && target === 'web' ? ' Players who have installed it would never get a plain web export.' : '';
  throw new Refusal(
    `${out} is an export for ${earlier}, and this one is for ${TARGET_INFO[target].label}, so it was left alone.${harm} Choose another name, or move it away first.`,
  );
}

/** For the targets that make only folders. */
export function requireFolderName(out: string, target: Target): void {
  const ending = extname(out);
  if (FILE_ENDING.test(ending))
    throw new Refusal(
      `An export for ${TARGET_INFO[target].label} is a folder, so it cannot be a ${ending} file. Name a folder, such as ${out.slice(0, -ending.length)}-${target}.`,
    );
}
