import { MultiMap } from '../../base/multi-map';

/** `/a` and `/a/b`, for `/a/b/c.png`. */
function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1)) folders.push(path.slice(0, end));
  return folders;
}

/** Tells at once whether a path is free, so that making or moving many files does not go through the project for each. */
export class PathIndex {
  /** Both are keyed by paths in lower case. */
  private readonly files = new MultiMap<string, string>();
  private readonly filesByFolder = new MultiMap<string, string>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) this.note(path, 'add');
  }

  note(path: string, change: 'add' | 'delete'): void {
    const lower = path.toLowerCase();
    this.files[change](lower, path);
    for (const folder of foldersAbove(lower)) this.filesByFolder[change](folder, path);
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
