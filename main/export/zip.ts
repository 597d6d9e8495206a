import { ZipFile } from 'yazl';
import type { GameFile } from './game-files';

/** A zip stores local time, so this gives the same bytes in every time zone. */
const FIXED = { mtime: new Date('2000-01-01T00:00:00'), forceDosTimestamp: true };

/**
 * The bytes of a zip, with one pack in memory at a time. Entries are added whole and not as streams, so that each
 * one's size stands before it, as some unzippers need.
 */
export async function* zipped(files: readonly GameFile[]): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream[Symbol.asyncIterator]() as AsyncIterableIterator<Buffer>;
  for (const { name, isPack, read } of files) {
    const { buffer, byteOffset, length } = await read();
    zip.addBuffer(Buffer.from(buffer, byteOffset, length), name, { ...FIXED, compress: !isPack });
    for (let due = isPack ? length : 0; due > 0; ) {
      const { value } = await output.next();
      due -= value.length;
      yield value;
    }
  }
  zip.end();
  yield* output;
}
