import type { ProjectFile } from './project-file';

/**
 * Which file on disk each file in memory was read from or last saved as. A move keeps a file's record, so this is how an
 * asset's bytes are found after a move that is not saved yet, and how a save knows to rename it.
 */
export class DiskPlaces {
  private readonly files = new Map<string, ProjectFile>();
  private readonly paths = new WeakMap<ProjectFile, string>();

  pathOf(file: ProjectFile | undefined): string | undefined {
    return file && this.paths.get(file);
  }

  fileAt(path: string): ProjectFile | undefined {
    return this.files.get(path);
  }

  /** The disk now has `file` at `path`, or nothing. The paths of one save may be noted in any order. */
  note(path: string, file: ProjectFile | undefined): void {
    const old = this.files.get(path);
    if (old && this.paths.get(old) === path) this.paths.delete(old);
    if (!file) return void this.files.delete(path);
    this.files.set(path, file);
    this.paths.set(file, path);
  }
}
