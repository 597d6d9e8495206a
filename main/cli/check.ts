import { withLines } from '@diorama/engine/document/problem-lines';
import { loadProject } from '../projects/load';
import { countOf, type Report } from './report';

export async function check(dir: string): Promise<Report> {
  const { project, index } = await loadProject(dir);
  const problems = withLines(project, index.problems());
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const found = `${countOf(errors, 'error')}, ${countOf(problems.length - errors, 'warning')}`;
  return { result: { problems }, lines: [`Checked ${countOf(project.files.size, 'file')}: ${found}.`] };
}
