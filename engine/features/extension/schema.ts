import { folderOf, hasSuffix, IMAGE_SUFFIXES, rooted } from '../../base/paths';
import { decodeLeniently } from '../../base/text';
import type { FeatureSchema } from '../../document/model/feature-schema';

/** A texture atlas in the text form that libGDX and Spine share has a line for each of its pictures. */
function pagesOf(path: string, bytes: Uint8Array): string[] {
  const lines = decodeLeniently(bytes)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  return lines.filter((line) => hasSuffix(line, IMAGE_SUFFIXES)).map((line) => rooted(folderOf(path) + line));
}

/** What runs and draws the types that are written against `interface.ts`. */
export const schema: FeatureSchema = {
  name: 'extension',
  carriedWhenNamed: ['defineExtension'],
  spawningCalls: ['place_child'],
  // An extension is handed every file to read.
  readingCalls: ['defineExtension'],
  components: [],
  requires: ['material'],
  assets: [
    {
      suffixes: ['.atlas', '.atlas.txt'],
      companions: pagesOf,
      check: (path, bytes, read) => Promise.all(pagesOf(path, bytes).map(read)),
    },
  ],
};
