import { folderOf, hasSuffix, IMAGE_SUFFIXES } from '../../document/paths';
import type { FeatureSchema } from '../../document/schema';

/** A texture atlas in the text form that libGDX and Spine share has a line for each of its pictures. */
function pagesOf(path: string, bytes: Uint8Array): string[] {
  const lines = new TextDecoder()
    .decode(bytes)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
  return lines.filter((line) => hasSuffix(line, IMAGE_SUFFIXES)).map((line) => folderOf(path) + line);
}

/** What runs and draws the types that are written against `interface.ts`. */
export const schema: FeatureSchema = {
  name: 'extension',
  components: [],
  requires: ['material'],
  assets: [{ suffixes: ['.atlas', '.atlas.txt'], companions: pagesOf }],
};
