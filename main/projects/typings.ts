import { formatJson } from '@diorama/engine/base/json';
import type { Problem } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { SCRIPT_APIS } from '@diorama/engine/catalog/script-apis';
import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import {
  createTypings,
  PROJECT_TYPINGS_PATH,
  TS_CONFIG,
  TYPINGS_PATH,
} from '@diorama/engine/scripting/typescript/typings/typings';
import type { ProjectFolder } from '../files/project-folder';

export const TS_CONFIG_PATH = '/tsconfig.json';

/** The declarations of the engine, and `ofProject`, which has those of a project's own names. */
export function declarationFiles(ofProject: string): Map<string, string> {
  return new Map([
    [TYPINGS_PATH, createTypings(createRegistry(), SCRIPT_APIS)],
    [PROJECT_TYPINGS_PATH, ofProject],
  ]);
}

export const tsConfigText = (): string => `${formatJson(TS_CONFIG)}\n`;

/** What lets an outside editor check and complete a new project's TypeScript. */
export function typingFiles(): Map<string, string> {
  return new Map([[TS_CONFIG_PATH, tsConfigText()], ...declarationFiles(createProjectTypings())]);
}

/** Writes each file of declarations that is missing or out of date. */
export async function refreshDeclarations(folder: ProjectFolder, ofProject: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  // Git may have given a file other line endings.
  const says = (old: Buffer | undefined, text: string): boolean => old?.toString().replaceAll('\r\n', '\n') === text;
  for (const [path, text] of declarationFiles(ofProject))
    problems.push(...(await folder.updateHidden(path, (old) => (says(old, text) ? undefined : text), 'types')));
  return problems;
}
