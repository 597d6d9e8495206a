import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import type { GameFile } from './game-files';

/** A zip stores local time, so this gives the same bytes in every time zone. */
const FIXED = { mtime: new Date('2000-01-01T00:00:00'), forceDosTimestamp: true };

/**
 * The bytes of a zip, with one file in memory at a time. A pack hardly shrinks, but is still deflated: some unzippers
 * cannot find the end of a streamed entry that is only stored.
 */
export function zipped(files: readonly GameFile[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error) => output.destroy(error));
  for (const { name, isPack, read } of files) {
    zip.addReadStreamLazy(name, { ...FIXED, compressionLevel: isPack ? 1 : 9 }, (give) => {
      const none = Readable.from([]);
      read().then(
        (bytes) => give(null, Readable.from([bytes])),
        (error) => give(error, none),
      );
    });
  }
  zip.end();
  return output;
}
