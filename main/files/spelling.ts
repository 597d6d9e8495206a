import { lstat, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** The place as the disk spells it, which may be with accents apart from their letters, as in files from macOS. */
export async function spelledAsOnDisk(location: string): Promise<string> {
  const isPlain = location === location.normalize('NFD') && location === location.normalize();
  if (isPlain || dirname(location) === location || (await lstat(location).catch(() => undefined))) return location;
  const [folder, name] = [await spelledAsOnDisk(dirname(location)), basename(location)];
  const names = await readdir(folder).catch(() => []);
  return join(folder, names.find((each) => each.normalize() === name.normalize()) ?? name);
}
