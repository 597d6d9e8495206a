import { lstat, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { ifAbsent, Refusal } from '../refusal';
import { entryStats } from './quick-stat';
import { spelledAsOnDisk } from './spelling';

export const isIgnoredName = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** With every link followed, for a path whose last parts may not exist yet. Undefined for a link to nothing. */
export async function realLocation(location: string): Promise<string | undefined> {
  const real = await realpath(location).catch(ifAbsent);
  if (real !== undefined) return real;
  if (dirname(location) === location || (await lstat(location).catch(ifAbsent))) return undefined;
  const parent = await realLocation(dirname(location));
  return parent && join(parent, basename(location));
}

/** The project path of a place on this machine, or undefined when it is outside `dir`. */
export function pathWithin(dir: string, location: string): string | undefined {
  // The usual case, at a small part of the cost.
  const isBelow = location.startsWith(dir + sep) && !/[\\/]([.\\/]|$)/.test(location.slice(dir.length));
  const inner = isBelow ? location.slice(dir.length + 1) : relative(dir, location);
  return isAbsolute(inner) || inner.split(sep)[0] === '..' ? undefined : `/${inner.replaceAll(sep, '/')}`.normalize();
}

/** Follows every link, and refuses an end that is no part of the project. `path` is what the user knows it as. */
export async function resolveInProject(dir: string, location: string, path: string): Promise<string> {
  const real = await realLocation(location);
  const target = real && pathWithin(dir, real);
  if (!real || !target)
    throw new Refusal(`${path} is a link that leads out of the project. Copy the file in instead.`, 403);
  if (target.split('/').some(isIgnoredName))
    throw new Refusal(`${path} is a link to ${target}, which is no part of the project. Copy the file instead.`, 403);
  return real;
}

/** Judges only how the path is written. */
export function isProjectPath(path: string): boolean {
  const [root, ...names] = path.split('/');
  const forbidden = process.platform === 'win32' ? /[\\:\0]|[. ]$/ : /[\\\0]/;
  return root === '' && names.length > 0 && !names.some((name) => !name || isIgnoredName(name) || forbidden.test(name));
}

export function requireProjectPath(path: string): void {
  if (!isProjectPath(path)) throw new Refusal(`"${path}" is not the path of a project file.`, 403);
}

/** Where a project file really is. Both the path and the place that it resolves to must belong to the project. */
export async function locateProjectFile(dir: string, path: string): Promise<string> {
  requireProjectPath(path);
  return resolveInProject(dir, await spelledAsOnDisk(join(dir, path)), path);
}

/** Where a project file's own name is. Unlike `locateProjectFile`, it stops at a file that is a link. */
export async function locateEntry(dir: string, path: string): Promise<string> {
  requireProjectPath(path);
  const entry = await spelledAsOnDisk(join(dir, path));
  return join(await resolveInProject(dir, dirname(entry), path), basename(entry));
}

/** Locates many files, following the links above each folder only once. It is for one batch, since links may change. */
export class Locator {
  private readonly dir: string;
  private readonly folders = new Map<string, Promise<string | undefined>>();

  constructor(dir: string) {
    this.dir = dir;
  }

  /** Gives the same result as `locateProjectFile`. */
  async file(path: string): Promise<string> {
    const entry = await this.plainEntry(path);
    return entry && !entryStats(entry)?.isSymbolicLink() ? entry : locateProjectFile(this.dir, path);
  }

  /** Gives the same result as `locateEntry`. */
  async entry(path: string): Promise<string> {
    return (await this.plainEntry(path)) ?? locateEntry(this.dir, path);
  }

  /** Undefined for a path that needs more care, or that is refused. */
  private async plainEntry(path: string): Promise<string | undefined> {
    if (!isProjectPath(path) || path !== path.normalize('NFD') || path !== path.normalize()) return undefined;
    const slash = path.lastIndexOf('/');
    const folder = path.slice(0, slash);
    if (!this.folders.has(folder))
      this.folders.set(
        folder,
        resolveInProject(this.dir, join(this.dir, folder), path).catch(() => undefined),
      );
    const real = await this.folders.get(folder);
    return real && join(real, path.slice(slash + 1));
  }
}

/**
 * Where a hidden file that Diorama itself writes is, such as `/.gitattributes`. No part of it may be a link, since a
 * project from someone else could aim one anywhere. The path must not come from a request.
 */
export async function locateHiddenFile(dir: string, path: string): Promise<string> {
  const location = join(dir, path);
  if (pathWithin(dir, location) === undefined) throw new Refusal(`"${path}" is outside the project.`, 403);
  for (let part = location; part.length > dir.length; part = dirname(part)) {
    if ((await lstat(part).catch(ifAbsent))?.isSymbolicLink())
      throw new Refusal(
        `${pathWithin(dir, part)} is a link, which Diorama does not write through. Remove it, or put a copy in its place.`,
        403,
      );
  }
  return location;
}

/** What tells a folder from every other on its disk, whatever it is renamed to. Undefined where the disk cannot say. */
export async function folderIdentity(dir: string): Promise<string | undefined> {
  const stats = await stat(dir, { bigint: true }).catch(() => undefined);
  // A disk gives a deleted folder's number to a new one, so the number alone is not enough.
  return stats?.isDirectory() && stats.birthtimeNs > 0n ? `${stats.ino} ${stats.birthtimeNs}` : undefined;
}
