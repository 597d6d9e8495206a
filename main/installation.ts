import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function packageAround(dir: string): string {
  return existsSync(join(dir, 'package.json')) || dirname(dir) === dir ? dir : packageAround(dirname(dir));
}

/** Diorama's own folder, whether this runs from its source or from a chunk of the build. */
export const INSTALL_DIR = packageAround(dirname(fileURLToPath(import.meta.url)));
export const EXAMPLES_DIR = join(INSTALL_DIR, 'examples');
export const VERSION: string = JSON.parse(readFileSync(join(INSTALL_DIR, 'package.json'), 'utf8')).version;

export const builtPath = (...parts: string[]): string => join(INSTALL_DIR, 'out', ...parts);

/** An argument of the installed program. What follows it is for the command line, and no window opens. */
export const COMMAND_FLAG = '--diorama-command';
