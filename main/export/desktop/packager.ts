// A program of its own, which runs Electron's packager on the `PackagerJob` in its argument. The packager cannot be
// stopped, and holds a Windows program in memory several times over.

import { cp, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { type Options, packager } from '@electron/packager';
import { renamePatiently } from '../../files/patient';
import { explain } from '../../refusal';
import { checkRuntime } from './check-runtime';
import type { Machine } from './systems';

export interface PackagerJob {
  options: Options & { out: string };
  machine: Machine;
  /** The runtime's zip. If it is `unpacked`, a name for one in a folder of our own. */
  zip: string;
  unpacked?: string;
  /** The folder to make. */
  result: string;
}

const EMPTY_ZIP = Buffer.concat([Buffer.from('PK\x05\x06'), Buffer.alloc(18)]);

async function run({ options, machine, zip, unpacked, result }: PackagerJob): Promise<void> {
  // The packager starts only from a zip, so an unpacked runtime is added to an empty one.
  if (unpacked) await writeFile(zip, EMPTY_ZIP);
  // Hidden files are a file manager's.
  const filter = (location: string): boolean => location === unpacked || !basename(location).startsWith('.');
  const prepare = (dir: string): Promise<unknown> =>
    unpacked ? cp(unpacked, dir, { recursive: true, verbatimSymlinks: true, filter }) : checkRuntime(dir, machine, zip);
  const [made] = await packager({
    ...options,
    electronZipDir: dirname(zip),
    afterExtract: [(dir, _version, _platform, _arch, done) => void prepare(dir).then(() => done(), done)],
  });
  await renamePatiently(made, result);
}

run(JSON.parse(process.argv[2])).catch((error) => {
  process.stdout.write(explain(error));
  process.exitCode = 1;
});
