import { Emitter } from '../../base/emitter';
import { messageOf } from '../../base/problem';
import { decodeText } from '../../base/text';
import type { ProjectFile } from './project-file';

/** A file under `node_modules`. `path` is where it is with every link followed, and `stamp` changes when it does. */
export type PackageFile = { path: string; stamp: string; text: string } | { failure: string };

export interface PackageRequest {
  path: string;
  /** Of the version that the caller has. */
  stamp?: string;
}

/** Null when there is no such file. */
export type PackageAnswer = PackageFile | null | 'unchanged';

/** A host's way to the files that only imports need. */
export interface ImportSource {
  readAsset(path: string): Promise<Uint8Array>;
  /** The answers are in the order of the requests. */
  readPackages(requests: readonly PackageRequest[]): Promise<PackageAnswer[]>;
}

export type ImportedAsset = { bytes: Uint8Array<ArrayBuffer>; text: string } | { failure: string };

/** A file's record is replaced when its bytes change, so these never go stale. */
const assets = new WeakMap<ProjectFile, ImportedAsset>();

/** The content of an asset that an import has reached. */
export const importedAsset = (file: ProjectFile): ImportedAsset | undefined => assets.get(file);

export function noteImportedAsset(file: ProjectFile, path: string, bytes: Uint8Array): void {
  try {
    assets.set(file, { bytes: bytes as Uint8Array<ArrayBuffer>, text: decodeText(path, bytes) });
  } catch (error) {
    assets.set(file, { failure: messageOf(error) });
  }
}

const NO_SOURCE: ImportSource = {
  readAsset: (path) => Promise.reject(new Error(`${path} cannot be read here.`)),
  readPackages: async (requests) => requests.map(() => null),
};

/**
 * The files that imports reach and that are no documents: the project's JavaScript and JSON, and packages. Checks are
 * synchronous, so asking for a file that has not been read gives undefined, and notes it for `readWanted`.
 */
export class ImportedFiles {
  source = NO_SOURCE;
  /** Increases whenever a lookup may give a different answer. */
  version = 0;
  /** Fires when `refresh` has found a difference. */
  readonly changes = new Emitter();
  private readonly packages = new Map<string, PackageFile | null>();
  private readonly wantedPackages = new Set<string>();
  private readonly wantedAssets = new Map<string, ProjectFile>();
  /** Assets that could not be read, to try again at the next `refresh`. */
  private readonly failedAssets = new Set<ProjectFile>();

  get hasWanted(): boolean {
    return this.wantedPackages.size + this.wantedAssets.size > 0;
  }

  packageFile(path: string): PackageFile | null | undefined {
    if (!this.packages.has(path)) this.wantedPackages.add(path);
    return this.packages.get(path);
  }

  asset(path: string, file: Extract<ProjectFile, { kind: 'asset' }>): ImportedAsset | undefined {
    if (file.bytes && !assets.has(file)) noteImportedAsset(file, path, file.bytes);
    if (!assets.has(file)) this.wantedAssets.set(path, file);
    return assets.get(file);
  }

  /** `files` are the project's as they are now. */
  async readWanted(files: ReadonlyMap<string, ProjectFile>): Promise<void> {
    const paths = [...this.wantedPackages];
    const wanted = [...this.wantedAssets].filter(([path, file]) => files.get(path) === file);
    this.wantedPackages.clear();
    this.wantedAssets.clear();
    const reads = wanted.map(([path, file]) =>
      this.source.readAsset(path).then(
        (bytes) => noteImportedAsset(file, path, bytes),
        (error) => {
          assets.set(file, { failure: messageOf(error) });
          this.failedAssets.add(file);
        },
      ),
    );
    await Promise.all([this.readPackages(paths), ...reads]);
    this.version++;
  }

  /** Looks again at the packages' files that have been asked for, since nothing watches `node_modules`. */
  async refresh(): Promise<void> {
    const hadFailures = this.failedAssets.size > 0;
    for (const file of this.failedAssets) assets.delete(file);
    this.failedAssets.clear();
    if (!(await this.readPackages([...this.packages.keys()])) && !hadFailures) return;
    this.version++;
    this.changes.emit();
  }

  /** Resolves to whether any is different from what was known. */
  private async readPackages(paths: readonly string[]): Promise<boolean> {
    if (paths.length === 0) return false;
    const stampOf = (file?: PackageFile | null): string | undefined =>
      file ? ('failure' in file ? file.failure : file.stamp) : undefined;
    const answers = await this.source
      .readPackages(paths.map((path) => ({ path, stamp: stampOf(this.packages.get(path)) })))
      .catch((error) => paths.map((): PackageAnswer => ({ failure: messageOf(error) })));
    let hasChanged = false;
    for (const [i, path] of paths.entries()) {
      const answer = answers[i];
      if (answer === 'unchanged') continue;
      if (this.packages.has(path) && stampOf(answer) === stampOf(this.packages.get(path))) continue;
      this.packages.set(path, answer);
      hasChanged = true;
    }
    return hasChanged;
  }
}
