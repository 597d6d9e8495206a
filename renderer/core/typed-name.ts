import { fileNameOf, isScenePath } from '@diorama/engine/base/paths';
import { freeName } from '@diorama/engine/document/model/ids';
import type { Registry } from '@diorama/engine/document/model/registry';
import type { ProjectReader } from '@diorama/engine/document/model/transaction';

/** The path meant by a name typed into a dialog: in `folder` unless it starts with a slash, and with `ending` once. */
export const pathForName = (name: string, folder: string, ending: string): string =>
  (name.startsWith('/') ? '' : folder) + name + (name.endsWith(ending) ? '' : ending);

/**
 * Splits a file's name before the ending that says what kind it is: `.particles.json`, or the `.png` of
 * `Screenshot at 10.15.32.png`. A folder's ending is its slash.
 */
export function splitName(registry: Registry, path: string): [stem: string, ending: string] {
  if (path.endsWith('/')) return [fileNameOf(path.slice(0, -1)), '/'];
  const name = fileNameOf(path);
  const known = isScenePath(path) ? /\.\w+\.json$/i.exec(name)?.[0] : registry.fileType(path)?.suffix;
  const dot = known?.startsWith('.') ? name.length - known.length : name.lastIndexOf('.');
  return dot <= 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot)];
}

/** A path for each new file that no file of the project has, and no other of them. Those that are free stay as they are. */
export function freePaths({ registry, files }: ProjectReader, wanted: readonly string[]): string[] {
  // Some disks cannot hold two names that differ only in case.
  const existing = new Set(Array.from(files.keys(), (path) => path.toLowerCase()));
  const taken = new Set([...existing, ...wanted.map((path) => path.toLowerCase())]);
  return wanted.map((path) => {
    if (!existing.has(path.toLowerCase())) return path;
    const [, ending] = splitName(registry, path);
    const stem = path.slice(0, path.length - ending.length);
    const free = freeName(stem, (name) => taken.has((name + ending).toLowerCase())) + ending;
    taken.add(free.toLowerCase());
    return free;
  });
}
