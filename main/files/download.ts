import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf } from '@diorama/engine/base/problem';
import { ifAbsent } from '../refusal';
import { isTemporaryName, writeAtomically } from './atomic-write';

/** A partial file that has not grown for this long is from a download that was killed. */
const ABANDONED_MILLISECONDS = 3_600_000;

export interface Watch {
  onProgress?(fraction: number, task?: string): void;
  signal?: AbortSignal;
}

export interface Download {
  url: string;
  /** SHA-256, in hexadecimal. */
  checksum: string;
  /** Where it is kept. */
  location: string;
  /** What progress calls it. */
  task: string;
}

export async function checksumOf(location: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(location)) hash.update(chunk);
  return hash.digest('hex');
}

/** `fetch` says only "fetch failed" or "terminated", and has the reason inside. */
function reasonOf(error: unknown): string {
  const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
  return cause?.message || cause?.code || messageOf(error);
}

/** The body of an address, after any redirects. It throws in plain words. */
export async function* fetchedBytes(
  url: string,
  task: string,
  { onProgress, signal }: Watch,
  sent: Record<string, string> = {},
): AsyncGenerator<Uint8Array> {
  onProgress?.(0, task);
  const { ok, status, body, headers } = await fetch(url, { signal, headers: sent }).catch((error) => {
    throw new Error(`The server could not be reached (${reasonOf(error)}).`);
  });
  if (!ok || !body) {
    await body?.cancel();
    throw new Error(`The server answered with the status ${status}.`);
  }
  const total = Number(headers.get('content-length')) || Number.POSITIVE_INFINITY;
  let [received, percent] = [0, 0];
  try {
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      received += chunk.length;
      const reached = Math.min(100, Math.floor((100 * received) / total));
      if (reached > percent) onProgress?.(reached / 100, task);
      percent = reached;
      yield chunk;
    }
  } catch (error) {
    throw new Error(`The connection was lost after ${Math.round(received / 1e6)} MB (${reasonOf(error)}).`);
  }
}

/** It throws at the end unless what it gave was whole and right. */
async function* checkedBytes({ url, checksum, task }: Download, watch: Watch): AsyncGenerator<Uint8Array> {
  const hash = createHash('sha256');
  for await (const chunk of fetchedBytes(url, task, watch)) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== checksum) throw new Error('What arrived has the wrong checksum, so it was thrown away.');
}

async function removeAbandoned(dir: string): Promise<void> {
  for (const name of (await readdir(dir)).filter(isTemporaryName)) {
    const stats = await stat(join(dir, name)).catch(ifAbsent);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MILLISECONDS) await rm(join(dir, name), { force: true });
  }
}

/** Afterwards `location` has the checksum. Only a file that has it ever gets that name. */
export async function downloadOnce(download: Download, watch: Watch): Promise<void> {
  const { location, checksum } = download;
  if ((await checksumOf(location).catch(ifAbsent)) === checksum) return;
  await mkdir(dirname(location), { recursive: true });
  await removeAbandoned(dirname(location));
  await writeAtomically(location, checkedBytes(download, watch));
}
