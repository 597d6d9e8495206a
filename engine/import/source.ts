import { fileNameOf, folderOf, isDeviceName, relativePath } from '../base/paths';

/** Foreign files, which can only be read. Paths are absolute, with forward slashes and composed accents on every system. */
export interface SourceFiles {
  /** Undefined when there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  /** Every file beneath a folder, sorted, apart from hidden ones. Undefined when the path is not a folder. */
  list(folder: string): Promise<string[] | undefined>;
  /** The names of the files that are right in a folder, for finding the project that a source belongs to. */
  namesIn?(folder: string): Promise<string[]>;
}

/** Past one of these an import is refused, so that bad input costs little time and memory. */
export const IMPORT_LIMITS = {
  /** Of one file that is read, and of what one compressed part unpacks to. */
  fileBytes: 256 * 1024 * 1024,
  /** Of all that one import writes. */
  totalBytes: 1024 * 1024 * 1024,
  /** In a source folder, and written by one import. */
  files: 50_000,
  /** Parts within parts of a file, and files within files. */
  depth: 64,
} as const;

/** For dropped files, and for tests. */
export function memorySource(given: ReadonlyMap<string, () => Promise<Uint8Array>>): SourceFiles {
  const files = new Map(Array.from(given, ([path, read]) => [path.normalize(), read]));
  return {
    read: async (path) => files.get(path.normalize())?.(),
    namesIn: async (folder) => [...files.keys()].filter((path) => folderOf(path) === asFolder(folder)).map(fileNameOf),
    async list(folder) {
      const inside = [...files.keys()].filter((path) => path.startsWith(asFolder(folder.normalize())));
      return inside.length > 0 ? inside.sort() : undefined;
    },
  };
}

export const asFolder = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

/** The `//server/share` that a Windows network path starts with. `//?/` and `//./` name devices, and are no shares. */
export const shareOf = (path: string): string | undefined => /^\/\/(?![?.]\/)[^/]+\/[^/]+/.exec(path)?.[0];

/** A share, a drive, or nothing. */
const rootOf = (path: string): string => shareOf(path) ?? path.split('/')[0];

/**
 * Where a reference in the file `from` leads. It may use backslashes, and `..` stops at the root. It never leads to a
 * share other than that of `from`: the path of another is taken for one on this machine.
 */
export function resolveSource(from: string, reference: string): string {
  const written = reference.replaceAll('\\', '/').normalize();
  const whole = /^([a-z]:)?\//i.test(written) ? written : folderOf(from) + written;
  const share = shareOf(from);
  const root = share && share.toLowerCase() === shareOf(whole)?.toLowerCase() ? share : whole.split('/')[0];
  const names = whole.split('/').slice(root.split('/').length);
  const kept: string[] = [];
  for (const name of names) {
    if (name === '..') kept.pop();
    else if (name !== '.' && name !== '') kept.push(name);
  }
  return [root, ...kept].join('/');
}

/** How the file `from` names `to`. Only a file on another drive or share keeps its full path. */
export function portablePath(from: string, to: string): string {
  return rootOf(from) === rootOf(to) ? relativePath(from, to) : to;
}

/** A name from a foreign file, as one part of a project path that every system can hold. */
export function safeName(name: string): string {
  const plain = name
    .normalize()
    .slice(0, 120)
    .replace(/[/\\:*?"<>|\p{Cc}\p{Cs}]|^\.|[. ]$/gu, '_');
  return /^(|node_modules)$/i.test(plain) || isDeviceName(plain) ? `_${plain}` : plain;
}
