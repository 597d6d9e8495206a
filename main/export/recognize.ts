import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PAGE_FILE, PAGE_SIGNATURE, SCRIPT_FILE } from '@diorama/engine/bundle/page';

export async function isExportedPage(location: string): Promise<boolean> {
  try {
    const handle = await open(location);
    const { buffer } = await handle.read(Buffer.alloc(PAGE_SIGNATURE.length)).finally(() => handle.close());
    return buffer.toString() === PAGE_SIGNATURE;
  } catch {
    return false;
  }
}

/** True for the files of a folder export, which are no part of a project even when they lie inside it. */
export async function isExportedFile(location: string): Promise<boolean> {
  return [PAGE_FILE, SCRIPT_FILE].includes(basename(location)) && isExportedPage(join(dirname(location), PAGE_FILE));
}
