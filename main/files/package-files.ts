import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '@diorama/engine/base/limits';
import { isPackagePath } from '@diorama/engine/base/paths';
import { decodeText } from '@diorama/engine/base/text';
import type { PackageAnswer, PackageRequest } from '@diorama/engine/document/model/imported-files';
import { isModulePath } from '@diorama/engine/scripting/typescript/schema';
import { explain } from '../refusal';
import { isProjectPath, pathWithin } from './locations';
import { mapInBatches } from './project-folder';

/** Where pnpm, Yarn, Bun and Deno keep the packages that their links lead to. */
const PACKAGE_FOLDERS = /\/node_modules(\/\.(pnpm|store|bun|deno))?(?=\/)/g;
const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'];

/** In the project or in its packages. Every other hidden name stays out of reach. */
export const isInstalledPath = (path: string): boolean => isProjectPath(path.replace(PACKAGE_FOLDERS, ''));

const isImportable = (path: string): boolean => isModulePath(path) && isInstalledPath(path);

async function readPackageFile(dir: string, { path, stamp: known }: PackageRequest): Promise<PackageAnswer> {
  if (!isPackagePath(path) || !isImportable(path)) return null;
  try {
    const location = await realpath(join(dir, path));
    const real = pathWithin(dir, location);
    if (real === undefined || !isImportable(real))
      return { failure: 'It is behind a link that leads out of the project. Install a copy of the package instead.' };
    const stats = await stat(location, { bigint: true });
    if (!stats.isFile()) return null;
    if (stats.size > LIMITS.textFileBytes) return { failure: `It is over ${LIMITS.textFileBytes >> 20} MB.` };
    const stamp = `${real} ${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`;
    return stamp === known ? 'unchanged' : { path: real, stamp, text: decodeText(path, await readFile(location)) };
  } catch (error) {
    return ABSENT.includes((error as NodeJS.ErrnoException).code ?? '') ? null : { failure: explain(error) };
  }
}

/** Reads single files under the `node_modules` of the project at `dir`, which has every link followed. No folder is listed. */
export const readPackageFiles = (dir: string, requests: readonly PackageRequest[]): Promise<PackageAnswer[]> =>
  mapInBatches(requests, (request) => readPackageFile(dir, request));
