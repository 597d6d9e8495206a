import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { parseJson } from '@diorama/engine/base/json-text';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { decodeText } from '@diorama/engine/base/text';
import type { Listing, ProjectInfo } from '@diorama/engine/host/api';
import { folderIdentity, isIgnoredName, locateProjectFile } from '../files/locations';
import { mapInBatches } from '../files/project-folder';
import { explain, Refusal } from '../refusal';

export async function isProject(dir: string): Promise<boolean> {
  return (await stat(join(dir, SETTINGS_PATH)).catch(() => undefined))?.isFile() ?? false;
}

export async function isFolder(dir: string): Promise<boolean> {
  return (await stat(dir).catch(() => undefined))?.isDirectory() ?? false;
}

/** For captions, where a missing or damaged file counts as empty. */
export async function peekJson(location: string): Promise<JsonObject> {
  try {
    const json = parseJson(location, decodeText(location, await readFile(location)));
    return isJsonObject(json) ? json : {};
  } catch {
    return {};
  }
}

export async function describeProject(dir: string): Promise<ProjectInfo> {
  const { name } = await realpath(dir)
    .then((real) => locateProjectFile(real, SETTINGS_PATH))
    .then(peekJson, (): JsonObject => ({}));
  return { dir, name: typeof name === 'string' && name.trim() !== '' ? name : basename(dir) };
}

/** For a folder that does not exist, such as the projects folder before its first use, the nearest that does. */
export async function browse(dir: string): Promise<Listing> {
  const parent = dirname(dir) === dir ? null : dirname(dir);
  if (parent !== null && !(await isFolder(dir))) return browse(parent);
  const entries = await readdir(dir, { withFileTypes: true }).catch((error) => {
    throw new Refusal(`${dir} cannot be listed. ${explain(error)}`, 403);
  });
  const names = entries.filter((entry) => !entry.isFile() && !isIgnoredName(entry.name)).map(({ name }) => name);
  const folders = await mapInBatches(
    names.sort(new Intl.Collator(undefined, { numeric: true }).compare),
    async (name) => {
      const child = join(dir, name);
      return (await isFolder(child)) ? [{ name, dir: child, isProject: await isProject(child) }] : [];
    },
  );
  const files = entries
    .filter((entry) => entry.isFile() && !isIgnoredName(entry.name))
    .map(({ name }) => name)
    .sort();
  return { dir, parent, isProject: await isProject(dir), folders: folders.flat(), files };
}

/** What a folder has been renamed to, if it still has the same parent. */
export async function findRenamed(dir: string, identity: string | undefined): Promise<string | undefined> {
  const parent = dirname(dir);
  for (const name of identity ? await readdir(parent).catch(() => []) : [])
    if ((await folderIdentity(join(parent, name))) === identity) return join(parent, name);
  return undefined;
}
