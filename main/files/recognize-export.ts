import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { HASH_DIGITS } from '@diorama/engine/bundle/describe';
import { PACK_FOLDER } from '@diorama/engine/bundle/packs';
import { PAGE_FILE, PAGE_SIGNATURE, SCRIPT_FILE } from '@diorama/engine/bundle/page';
import { openPromise as openZip } from 'yauzl';

const PACK_NAME = new RegExp(`^[0-9a-f]{${HASH_DIGITS}}\\.js$`);

export const isPackName = (name: string): boolean => PACK_NAME.test(name);

const isPack = (path: string): boolean => isPackName(basename(path)) && basename(dirname(path)) === PACK_FOLDER;

export async function isExportedPage(location: string): Promise<boolean> {
  try {
    const handle = await open(location);
    const { buffer } = await handle.read(Buffer.alloc(PAGE_SIGNATURE.length)).finally(() => handle.close());
    return buffer.toString() === PAGE_SIGNATURE;
  } catch {
    return false;
  }
}

/** False once the user has added files of their own to it. */
export async function isExportedZip(location: string): Promise<boolean> {
  try {
    const zip = await openZip(location);
    let page = '';
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName === PAGE_FILE) page = await text(await zip.openReadStreamPromise(entry));
      else if (entry.fileName !== SCRIPT_FILE && !isPack(entry.fileName)) return false;
    }
    return page.startsWith(PAGE_SIGNATURE);
  } catch {
    return false;
  }
}

/** True for the files of a folder export, which are no part of a project even when they lie inside it. */
export async function isExportedFile(location: string): Promise<boolean> {
  if (isPack(location)) return isExportedPage(join(location, '../..', PAGE_FILE));
  return [PAGE_FILE, SCRIPT_FILE].includes(basename(location)) && isExportedPage(join(dirname(location), PAGE_FILE));
}
