import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { HASH_DIGITS } from '@diorama/engine/bundle/describe';
import { PACK_FOLDER } from '@diorama/engine/bundle/packs';
import { APP_FILES, LICENCES_FILE, PAGE_FILE, PAGE_SIGNATURE, SCRIPT_FILE } from '@diorama/engine/bundle/page';
import { openPromise as openZip } from 'yauzl';

/** At the top of a desktop or phone export. Nothing in a folder that has it is part of a project. */
export const APP_MARKER = '.diorama-export';

const PACK_NAME = new RegExp(`^[0-9a-f]{${HASH_DIGITS}}\\.js$`);
const WEB_FILES: readonly string[] = [PAGE_FILE, SCRIPT_FILE, LICENCES_FILE, ...Object.values(APP_FILES)];

export const isPackName = (name: string): boolean => PACK_NAME.test(name);

const isPack = (path: string): boolean => isPackName(basename(path)) && basename(dirname(path)) === PACK_FOLDER;

/** Git on Windows changes line ends, and some editors add a byte order mark. */
const isSigned = (page: string): boolean => page.replace(/^\ufeff|\r/g, '').startsWith(PAGE_SIGNATURE);

export async function isExportedPage(location: string): Promise<boolean> {
  try {
    const handle = await open(location);
    const { buffer } = await handle.read(Buffer.alloc(2 * PAGE_SIGNATURE.length)).finally(() => handle.close());
    return isSigned(buffer.toString());
  } catch {
    return false;
  }
}

/** The names in a zip that an export wrote. Undefined for any other, and once the user has added files of their own to it. */
export async function exportedZipNames(location: string): Promise<string[] | undefined> {
  try {
    const zip = await openZip(location);
    const names: string[] = [];
    let page = '';
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName === PAGE_FILE) page = await text(await zip.openReadStreamPromise(entry));
      else if (!WEB_FILES.includes(entry.fileName) && !isPack(entry.fileName)) return undefined;
      names.push(entry.fileName);
    }
    return isSigned(page) ? names : undefined;
  } catch {
    return undefined;
  }
}

/** True for the files of a folder export, which are no part of a project even when they lie inside it. */
export async function isExportedFile(location: string): Promise<boolean> {
  if (isPack(location)) return isExportedPage(join(location, '../..', PAGE_FILE));
  return WEB_FILES.includes(basename(location)) && isExportedPage(join(dirname(location), PAGE_FILE));
}

/** Whether a place inside a project's folder is in a desktop or phone export. */
export function isInExportedApp(projectDir: string, location: string): boolean {
  for (let dir = dirname(location); dir.length > projectDir.length; dir = dirname(dir))
    if (existsSync(join(dir, APP_MARKER))) return true;
  return false;
}
