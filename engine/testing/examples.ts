import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from './projects';

const EXAMPLES_DIR = join(import.meta.dirname, '../../examples');

export const EXAMPLE_NAMES = readdirSync(EXAMPLES_DIR);

/** The files of a folder of `examples/`, for `createProject` and `startGame`. */
export function exampleFiles(name: string): Files {
  const root = join(EXAMPLES_DIR, name);
  const paths = (readdirSync(root, { recursive: true }) as string[]).filter((path) => /^[^.].*\.\w+$/.test(path));
  return Object.fromEntries(paths.map((path) => [`/${path.replaceAll('\\', '/')}`, readFileSync(join(root, path))]));
}
