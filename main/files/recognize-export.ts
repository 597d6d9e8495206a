import { open, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PAGE_FILE, PAGE_SIGNATURE, SCRIPT_FILE } from '@diorama/engine/bundle/page';
import { unzipSync } from 'fflate';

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
    let hasOthers = false;
    const files = unzipSync(await readFile(location), {
      filter({ name }) {
        hasOthers ||= name !== PAGE_FILE && name !== SCRIPT_FILE;
        return name === PAGE_FILE;
      },
    });
    return !hasOthers && Buffer.from(files[PAGE_FILE]).toString().startsWith(PAGE_SIGNATURE);
  } catch {
    return false;
  }
}

/** True for the files of a folder export, which are no part of a project even when they lie inside it. */
export async function isExportedFile(location: string): Promise<boolean> {
  return [PAGE_FILE, SCRIPT_FILE].includes(basename(location)) && isExportedPage(join(dirname(location), PAGE_FILE));
}
