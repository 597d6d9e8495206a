import { resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { type FindLibraries, type LibraryAnswer, shownAddress } from '@diorama/engine/import/library-address';
import type { Watch } from '../files/download';
import { storedLibrary, storeLibrary } from '../import/library-store';
import { defaultConfigDir } from '../projects/user-config';
import { printable } from './report';

export interface LibraryOptions {
  download?: boolean;
  /** A folder of zips. */
  libraries?: string;
}

const CURE = 'Import again with --download, or with --libraries and a folder that has its zip.';

/** False where there is nobody to ask. */
async function mayDownload(urls: readonly string[]): Promise<boolean> {
  if (urls.length === 0 || !process.stdin.isTTY || !process.stderr.isTTY) return false;
  const list = urls.map((url) => `  ${printable(shownAddress(url))}\n`).join('');
  process.stderr.write(`\r\x1b[KThe project needs these libraries:\n${list}`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Download them? [y/N] ').catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}

/** The folder comes first, then a download, and then the copy that an earlier import has kept. */
export function libraryFinder({ download, libraries }: LibraryOptions, watch: Watch): FindLibraries {
  return async (urls) => {
    const configDir = defaultConfigDir();
    const faults = new Map<string, string | undefined>(urls.map((url) => [url, '']));
    const store = async (wanted: readonly string[], folder?: string): Promise<void> => {
      for (const url of wanted) faults.set(url, await storeLibrary(configDir, url, { ...watch, folder }));
    };
    if (libraries !== undefined) await store(urls, resolve(libraries));
    const open = urls.filter((url) => faults.get(url) !== undefined);
    const copies = await Promise.all(open.map((url) => storedLibrary(configDir, url)));
    const absent = open.filter((_, i) => !copies[i]);
    if (download) await store(open);
    else if (await mayDownload(absent)) await store(absent);
    const answerFor = async (url: string): Promise<LibraryAnswer> => {
      const [zip, fault] = [await storedLibrary(configDir, url), faults.get(url)];
      if (!zip) return `${fault} ${CURE}`.trim();
      return fault ? { earlier: zip, fault } : zip;
    };
    return Promise.all(urls.map(answerFor));
  };
}
