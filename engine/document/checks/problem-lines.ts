import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { type PathStep, parseFieldPath } from '../../base/field-path';
import { LineFinder } from '../../base/json-text';
import type { Problem } from '../../base/problem';
import { splitFirst } from '../model/ids';
import { BASE } from '../model/prefab-contents';
import type { ProjectTexts } from '../model/transaction';

function indexesById(list: Node | undefined): Map<unknown, number> {
  return new Map(list?.children?.map((item, i) => [findNodeAtLocation(item, ['id'])?.value, i]));
}

function createLocator(text: string): (problem: Problem) => number {
  const finder = new LineFinder(text);
  const objects = finder.root && findNodeAtLocation(finder.root, ['objects']);
  const objectIndexes = indexesById(objects);
  return ({ object, component, field, conflict }) => {
    const fieldSteps = parseFieldPath(field ?? '');
    const [id, insidePrefab] = splitFirst(object ?? '');
    const index = objectIndexes.get(id) ?? (object ? objectIndexes.get(BASE) : undefined);
    if (!objects || index === undefined || conflict !== undefined) return finder.lineOf(fieldSteps);
    const steps: PathStep[] = ['objects', index];
    if (insidePrefab !== undefined || !objectIndexes.has(id)) return finder.lineOf([...steps, 'overrides']);
    const componentIndex = indexesById(findNodeAtLocation(objects, [index, 'components'])).get(component);
    if (componentIndex !== undefined) steps.push('components', componentIndex);
    return finder.lineOf([...steps, ...fieldSteps]);
  };
}

/** Gives each problem the line that it is written on. This parses the files again, so it is for reports only. */
export function withLines(project: ProjectTexts, problems: readonly Problem[]): Problem[] {
  const locators = new Map<string, ((problem: Problem) => number) | undefined>();
  return problems.map((problem) => {
    const kind = project.files.get(problem.file)?.kind;
    if (problem.line !== undefined || (kind !== 'scene' && kind !== 'data')) return problem;
    if (!locators.has(problem.file)) {
      const text = project.textOf(problem.file);
      locators.set(problem.file, text === undefined ? undefined : createLocator(text));
    }
    return { ...problem, line: locators.get(problem.file)?.(problem) };
  });
}
