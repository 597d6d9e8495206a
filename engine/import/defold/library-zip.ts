// A Defold library is a zip of a whole project, of which only the folders in its `library.include_dirs` are shared.
import { unzipSync } from 'fflate';
import { folderOf } from '../../base/paths';
import { messageOf } from '../../base/problem';
import { decodeText } from '../../base/text';
import { IMPORT_LIMITS } from '../source';
import { parseSettings } from './project-file';

/** Compiled code, which can be most of a native extension's size and is of no use here. */
const BINARY = /\.(a|aar|dll|dylib|jar|lib|pdb|so|wasm)$|\.(xc)?framework\//i;
const LICENCE = /^(licen[cs]e|copying)(\.(md|txt))?$/i;

export interface Library {
  /** By the path that they have in a project which uses the library. */
  files: Map<string, Uint8Array>;
  licence?: Uint8Array;
}

/** Some Windows tools write a zip's names with backslashes. */
const pathOf = (name: string): string => `/${name.replaceAll('\\', '/').normalize()}`;

function unpack(zip: Uint8Array, isWanted: (path: string) => boolean): [string, Uint8Array][] {
  let [count, bytes] = [0, 0];
  const isWithinLimits = (): boolean => count <= IMPORT_LIMITS.files && bytes <= IMPORT_LIMITS.fileBytes;
  let files: Record<string, Uint8Array>;
  try {
    files = unzipSync(zip, {
      filter({ name, originalSize }) {
        // A damaged directory can claim billions of entries.
        if (++count > IMPORT_LIMITS.files) throw new Error('too many entries');
        // Hidden names are left out, and ".." with them.
        if (/\/\.|\/$|^\/__MACOSX\//.test(pathOf(name)) || !isWanted(pathOf(name))) return false;
        bytes += originalSize;
        return isWithinLimits();
      },
    });
  } catch (error) {
    throw new Error(`It is damaged, or not a zip (${messageOf(error)}).`);
  }
  if (!isWithinLimits()) throw new Error(`It unpacks to more than ${IMPORT_LIMITS.fileBytes >> 20} MB.`);
  return Object.entries(files).map(([name, content]) => [pathOf(name), content]);
}

/** It throws a sentence about the zip, for one that is no library. */
export function openLibrary(zip: Uint8Array): Library {
  const projects = unpack(zip, (path) => path.endsWith('/game.project'));
  const [project] = projects.sort(([a], [b]) => a.split('/').length - b.split('/').length);
  if (!project) throw new Error('It has no game.project, so it is not a Defold library.');
  const root = folderOf(project[0]);
  const folders = (parseSettings(decodeText(project[0], project[1])).get('library.include_dirs') ?? '')
    .split(/[,\s]+/)
    .filter(Boolean)
    .map((name) => `${root}${name.replace(/^\/|\/$/g, '')}/`);
  if (folders.length === 0) throw new Error('Its game.project has no library.include_dirs, so it shares nothing.');
  const isShared = (path: string): boolean => folders.some((folder) => path.startsWith(folder)) && !BINARY.test(path);
  const isLicence = (path: string): boolean => path.startsWith(root) && LICENCE.test(path.slice(root.length));
  const entries = unpack(zip, (path) => isShared(path) || isLicence(path));
  return {
    files: new Map(
      entries.filter(([path]) => isShared(path)).map(([path, bytes]) => [path.slice(root.length - 1), bytes]),
    ),
    licence: entries.find(([path]) => isLicence(path))?.[1],
  };
}
