import { NO_FILE_STAMP } from '@diorama/engine/host/api';
import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import { loadProject } from '../projects/load';
import { refreshDeclarations, TS_CONFIG_PATH, tsConfigText } from '../projects/typings';
import type { Report } from './report';

/** A `tsconfig.json` that is there already stays as it is. */
export async function writeTypes(dir: string): Promise<Report> {
  const { folder, project } = await loadProject(dir);
  const problems = await refreshDeclarations(folder, createProjectTypings(project));
  if (!project.files.has(TS_CONFIG_PATH)) {
    const config = { path: TS_CONFIG_PATH, content: tsConfigText(), stamp: NO_FILE_STAMP };
    problems.push(...(await folder.save([config], 'types')).problems);
  }
  return { result: { problems }, lines: ['The declarations in .diorama/ are up to date.'] };
}
