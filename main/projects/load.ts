import { messageOf } from '@diorama/engine/base/problem';
import { unmeasuredPictures } from '@diorama/engine/document/follow/sheets';
import { type FileSource, isDocumentPath } from '@diorama/engine/document/io/project-file';
import { Project } from '@diorama/engine/document/project';
import { ProjectIndex } from '@diorama/engine/document/project-index';
import { mapInBatches, ProjectFolder } from '../files/project-folder';
import { Refusal } from '../refusal';
import { isProject } from './folders';
import { defaultConfigDir } from './user-config';

export interface LoadedProject {
  folder: ProjectFolder;
  project: Project;
  index: ProjectIndex;
  /** By path, the stamp that each file had when it was read. */
  stamps: ReadonlyMap<string, string | undefined>;
}

export async function openProjectFolder(dir: string, configDir = defaultConfigDir()): Promise<ProjectFolder> {
  const folder = await ProjectFolder.open(dir, configDir);
  if (await isProject(dir)) return folder;
  throw new Refusal(`${dir} has no diorama.json, so it is not a project. Make one with "diorama new".`, 404);
}

/** Reads every document into memory. One that cannot be read is marked as broken, and the rest stay usable. */
export async function loadProject(dir: string): Promise<LoadedProject> {
  const folder = await openProjectFolder(dir);
  const sources = await mapInBatches(await folder.list(), async ({ path, stamp }): Promise<FileSource> => {
    if (!isDocumentPath(folder.registry, path)) return { path, stamp };
    return folder.read(path).then(
      (file) => ({ path, ...file }),
      (error) => ({ path, stamp, failure: messageOf(error) }),
    );
  });
  const project = new Project(folder.registry, sources, { renamesOnDisk: true });
  await project.measureWith(unmeasuredPictures(project), (paths) =>
    mapInBatches(paths, (path) => folder.pictureSize(path)),
  );
  const stamps = new Map(sources.map(({ path, stamp }) => [path, stamp]));
  return { folder, project, index: new ProjectIndex(project), stamps };
}
