import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A sample from outside the repository, or nothing where DIORAMA_TEST_DATA does not lead to it. */
export function sampleFile(name: string) {
  const location = join(process.env.DIORAMA_TEST_DATA ?? '', name);
  return process.env.DIORAMA_TEST_DATA && existsSync(location) ? readFileSync(location) : undefined;
}
