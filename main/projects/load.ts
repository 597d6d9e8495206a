import { messageOf } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { unmeasuredPictures } from '@diorama/engine/document/follow/sheets';
import { type FileSource, isDocumentPath } from '@diorama/engine/document/io/project-file';
import { Project } from '@diorama/engine/document/project';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import { readPackageFiles } from '../files/package-files';
import { mapInBatches, type ProjectFolder } from '../files/project-folder';
import { openProjectFolder } from './open-folder';

export interface LoadedProject {
  folder: ProjectFolder;
  project: Project;
  index: ProjectIndex;
  /** By path, the stamp that each file had when it was read. */
  stamps: ReadonlyMap<string, string | undefined>;
}

/** A folder, or one with the documents that an editor has not saved: by path, their text, or null for a deleted one. */
export type ProjectSource = string | { dir: string; unsaved: Readonly<Record<string, string | null>> };

/** Reads every document into memory. One that cannot be read is marked as broken, and the rest stay usable. */
export async function loadProject(source: ProjectSource): Promise<LoadedProject> {
  const { dir, unsaved } = typeof source === 'string' ? { dir: source, unsaved: {} } : source;
  const folder = await openProjectFolder(dir);
  const registry = createRegistry();
  const listed = (await folder.list()).filter(({ path }) => !Object.hasOwn(unsaved, path));
  const sources = await mapInBatches(listed, async ({ path, stamp }): Promise<FileSource> => {
    if (!isDocumentPath(registry, path)) return { path, stamp };
    return folder.read(path).then(
      (file) => ({ path, ...file }),
      (error) => ({ path, stamp, failure: messageOf(error) }),
    );
  });
  for (const [path, text] of Object.entries(unsaved))
    if (text !== null) sources.push({ path, bytes: new TextEncoder().encode(text) });
  const project = new Project(registry, sources, { renamesOnDisk: true });
  await project.measureWith(unmeasuredPictures(project), (paths) =>
    mapInBatches(paths, (path) => folder.pictureSize(path)),
  );
  project.imports.source = {
    readAsset: (path) => folder.assets.readAsset(project.diskPathOf(project.files.get(path)) ?? path),
    readPackages: (requests) => readPackageFiles(folder.dir, requests),
  };
  const index = new ProjectIndex(project);
  await index.readImports();
  const stamps = new Map(sources.map(({ path, stamp }) => [path, stamp]));
  return { folder, project, index, stamps };
}
