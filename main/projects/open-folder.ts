import { ProjectFolder } from '../files/project-folder';
import { Refusal } from '../refusal';
import { isProject } from './folders';
import { defaultConfigDir } from './user-config';

export async function openProjectFolder(dir: string, configDir = defaultConfigDir()): Promise<ProjectFolder> {
  const folder = await ProjectFolder.open(dir, configDir);
  if (await isProject(dir)) return folder;
  throw new Refusal(`${dir} has no diorama.json, so it is not a project. Make one with "diorama new".`, 404);
}
