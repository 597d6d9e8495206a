import { MultiMap } from '../../base/multi-map';
import { fileNameOf, folderOf } from '../../base/paths';

/** `/a` and `/a/b`, for `/a/b/c.png`. */
function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1)) folders.push(path.slice(0, end));
  return folders;
}

/** Tells at once whether a path is free, so that making or moving many files does not go through the project for each. */
export class PathIndex {
  /** All are keyed in lower case. */
  private readonly files = new MultiMap<string, string>();
  private readonly filesByFolder = new MultiMap<string, string>();
  private readonly filesByParent = new MultiMap<string, string>();
  private readonly filesByName = new MultiMap<string, string>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) this.note(path, 'add');
  }

  note(path: string, change: 'add' | 'delete'): void {
    const lower = path.toLowerCase();
    this.files[change](lower, path);
    this.filesByParent[change](folderOf(lower), path);
    this.filesByName[change](fileNameOf(lower), path);
    for (const folder of foldersAbove(lower)) this.filesByFolder[change](folder, path);
  }

  /** The file whose path is this one, but perhaps for its case. */
  inAnyCase(path: string): string | undefined {
    return this.files.get(path.toLowerCase()).values().next().value;
  }

  /** The files that a slip in this path may have meant: those in its folder, and those with its name. */
  near(path: string): string[] {
    const lower = path.toLowerCase();
    return [...this.filesByParent.get(folderOf(lower)), ...this.filesByName.get(fileNameOf(lower))];
  }

  /**
   * A file, other than `leaving`, that keeps a new one from having this path. Some systems cannot hold two names that
   * differ only in case, and none a file and a folder of one name.
   */
  clashWith(path: string, leaving?: string): string | undefined {
    const lower = path.toLowerCase();
    const named = [lower, ...foldersAbove(lower)].map((each) => this.files.get(each));
    for (const rivals of [...named, this.filesByFolder.get(lower)])
      for (const rival of rivals) if (rival !== leaving) return rival;
    return undefined;
  }
}

const indexes = new WeakMap<ReadonlyMap<string, unknown>, PathIndex>();

/** The index of a project's files. It is made when it is first asked for, and `applyPatches` keeps it current. */
export function pathIndexOf(files: ReadonlyMap<string, unknown>): PathIndex {
  const index = indexes.get(files) ?? new PathIndex(files.keys());
  indexes.set(files, index);
  return index;
}

export function notePath(files: ReadonlyMap<string, unknown>, path: string, change: 'add' | 'delete'): void {
  indexes.get(files)?.note(path, change);
}
