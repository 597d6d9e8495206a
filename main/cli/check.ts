import type { Problem } from '@diorama/engine/base/problem';
import { inspectAsset } from '@diorama/engine/document/checks/asset-check';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import { repeatedKeys } from '@diorama/engine/document/checks/repeated-keys';
import { loadProject } from '../projects/load';
import { countOf, type Report } from './report';

export async function check(dir: string): Promise<Report> {
  const { folder, project, index } = await loadProject(dir);
  const read = async (path: string): Promise<Uint8Array> => (await folder.read(path)).bytes;
  const ofAssets: Problem[] = [];
  for (const path of project.files.keys()) ofAssets.push(...(await inspectAsset(project, path, read)).problems);
  const problems = [...withLines(project, index.problems()), ...repeatedKeys(project), ...ofAssets];
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const found = `${countOf(errors, 'error')}, ${countOf(problems.length - errors, 'warning')}`;
  return { result: { problems }, lines: [`Checked ${countOf(project.files.size, 'file')}: ${found}.`] };
}
