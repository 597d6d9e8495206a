import { isPackagePath, rooted } from '../base/paths';
import type { PackageAnswer, PackageRequest } from '../document/model/imported-files';
import type { ProjectFile } from '../document/model/project-file';
import { Project } from '../document/project';
import { ProjectIndex } from '../document/project-index';
import { createRegistry } from './catalog';

export interface MemoryProject {
  project: Project;
  index: ProjectIndex;
  readAsset(path: string): Promise<Uint8Array>;
}

/** A project with every feature and no disk. `files` has each file's text or bytes, by its path. */
export function projectInMemory(files: Record<string, string | Uint8Array>): MemoryProject {
  const contents = new Map(
    Object.entries(files).map(([path, content]) => [
      rooted(path),
      typeof content === 'string' ? new TextEncoder().encode(content) : content,
    ]),
  );
  const project = new Project(
    createRegistry(),
    Array.from(contents, ([path, bytes]) => ({ path, bytes })).filter(({ path }) => !isPackagePath(path)),
  );
  const origins = new Map<ProjectFile | undefined, string>(Array.from(project.files, ([path, file]) => [file, path]));
  const readAsset = async (path: string): Promise<Uint8Array> => {
    // An asset that a command has added is only in the project, and one that it has moved is under its old path.
    const bytes = project.heldBytes(path) ?? contents.get(origins.get(project.files.get(path)) ?? path);
    if (!bytes) throw new Error(`${path} does not exist.`);
    return bytes;
  };
  const readPackage = ({ path, stamp }: PackageRequest): PackageAnswer => {
    const bytes = contents.get(path);
    if (!bytes) return null;
    return stamp === path ? 'unchanged' : { path, stamp: path, text: new TextDecoder().decode(bytes) };
  };
  project.imports.source = { readAsset, readPackages: async (requests) => requests.map(readPackage) };
  return { project, index: new ProjectIndex(project), readAsset };
}
