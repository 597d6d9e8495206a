// Windows signs in to any machine that a path names, as soon as the path is looked at. So a share is reached only if the
// user has chosen something on it. A project's record of an import is not enough, since a project may come from anyone.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { shareOf } from '@diorama/engine/import/source';
import { writeAtomically } from '../files/atomic-write';
import { realLocation } from '../files/locations';

/** A place on this machine, as a source names it. */
export const sourcePathOf = (location: string): string => location.replaceAll(sep, '/').normalize();

/** Whether a source path may be looked at. */
export type Reach = (path: string) => boolean;

const keyOf = (path: string): string | undefined => shareOf(path.replaceAll('\\', '/'))?.toLowerCase();

/** One file for each share, so that two processes never write over each other's. */
const fileFor = (configDir: string, share: string): string =>
  join(configDir, 'network-shares', createHash('sha256').update(share).digest('hex').slice(0, 32));

/** For a place that the user has picked or typed. Returns where it really is, and remembers the share that that is on. */
export async function chooseLocation(configDir: string, location: string): Promise<string> {
  // A mapped drive turns into a network path here.
  const path = sourcePathOf((await realLocation(location).catch(() => undefined)) ?? location);
  const share = keyOf(path);
  if (share) await writeAtomically(fileFor(configDir, share), `${share}\n`);
  return path;
}

/** This machine, the shares that the user has chosen, and the one that the project is on. */
export function reachOf(configDir: string, projectDir: () => string | undefined): Reach {
  return (path) => {
    if (path.includes('\0')) return false;
    if (!/^[\\/]{2}/.test(path)) return true;
    const share = keyOf(path);
    return share !== undefined && (share === keyOf(projectDir() ?? '') || existsSync(fileFor(configDir, share)));
  };
}
