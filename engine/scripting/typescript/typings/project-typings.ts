import { analysisOf } from '../../../document/model/text-analysis';
import type { ProjectReader } from '../../../document/model/transaction';
import { scriptPropertyName } from '../../api/property-names';
import { LIBRARY_NAME } from '../schema';
import { fieldProperties, type PropertyEntry, propertyMembers } from './properties';
import { scriptTypesOf } from './typings';

/** Those of scripts and of the project's own component types. Undefined with an extension, whose code names its own. */
function declaredProperties(project: ProjectReader): PropertyEntry[] | undefined {
  const analyses = [...project.files.keys()].map((path) => analysisOf(project, path));
  const types = analyses.flatMap(({ componentTypes = [] }) => componentTypes.map(({ type }) => type));
  if (types.some(({ extension }) => extension)) return undefined;
  return [...analyses, ...types]
    .flatMap(({ fields = {} }) => fieldProperties(fields))
    .map(([name, type]) => [scriptPropertyName(name), type]);
}

/** The declarations of a project's own names. Each has a line to itself, in order, so that the file merges well. */
export function createProjectTypings(project?: ProjectReader): string {
  const lines = ["// This project's own names. The editor and `diorama types` write this file, so do not edit it."];
  if (!project) return `${lines[0]}\n`;
  const types = scriptTypesOf(project.registry);
  lines.push(`declare module '${LIBRARY_NAME}' {`, '  interface ProjectNames {');
  for (const [kind, find] of types.flatMap(({ names = {} }) => Object.entries(names))) {
    const names = find(project);
    if (!names) continue;
    const members = [...new Set(names)].sort().map((name) => `\n      | ${JSON.stringify(name)}`);
    lines.push(`    ${kind}:${members.join('') || ' never'}\n    ;`);
  }
  const declared = declaredProperties(project);
  if (declared) lines.push('    listsProperties: true;');
  const added = types.flatMap(({ projectProperties }) => [...(projectProperties?.(project) ?? [])]);
  lines.push(
    '  }',
    '  interface ProjectProperties {',
    ...propertyMembers([...(declared ?? []), ...added]),
    '  }',
    ...types.flatMap(({ projectDeclarations }) => projectDeclarations?.(project) ?? []),
    '}\n',
  );
  return lines.join('\n');
}
