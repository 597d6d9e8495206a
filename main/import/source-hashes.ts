import { stat } from 'node:fs/promises';
import { hashOf } from '@diorama/engine/import/hash';
import type { HashFiles } from '@diorama/engine/import/update/status';
import { diskSource } from './disk-source';
import type { Reach } from './network-shares';

/** The result reads a file again only when its size or its times have changed, so it can be asked often. */
export function sourceHasher(canReach: Reach): HashFiles {
  const source = diskSource(canReach);
  const known = new Map<string, { stamp: string; hash: string | null }>();
  async function hashAt(location: string): Promise<string | null> {
    const stats = canReach(location) ? await stat(location, { bigint: true }).catch(() => undefined) : undefined;
    const stamp = stats && `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
    const entry = known.get(location);
    if (entry && entry.stamp === stamp) return entry.hash;
    const bytes = await source.read(location).catch(() => undefined);
    const hash = bytes ? await hashOf(bytes) : null;
    if (stamp) known.set(location, { stamp, hash });
    return hash;
  }
  return async (locations) => {
    const hashes: (string | null)[] = [];
    // One at a time, since each may be as large as an import allows.
    for (const location of locations) hashes.push(await hashAt(location));
    return hashes;
  };
}
