import { resolveSource } from '../source';
import { type ImportRecord, sourceLocation } from './record';

/** The editor imports a source with one of these endings again by itself, whenever it has changed. */
export const FOLLOWED_SUFFIXES = ['.aseprite', '.ase'];

/** A source is `unknown` when it was dropped on a browser window, which does not say where a file is. */
export type SourceState = 'current' | 'changed' | 'missing' | 'unknown';

/** The hash of the file at each location, or null where there is none. */
export type HashFiles = (locations: string[]) => Promise<(string | null)[]>;

/** Compares the source, and each file that it brought along, with what the last import read. */
export async function sourceState(record: ImportRecord, dir: string, hashFiles: HashFiles): Promise<SourceState> {
  const location = sourceLocation(record, dir);
  if (location === undefined) return 'unknown';
  const inputs = Object.entries(record.inputs);
  const [own, ...hashes] = await hashFiles([location, ...inputs.map(([name]) => resolveSource(location, name))]);
  if (own === null) return 'missing';
  return inputs.length > 0 && inputs.every(([, hash], i) => hash === hashes[i]) ? 'current' : 'changed';
}
