import { hasSuffix } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import type { Project } from '@diorama/engine/document/project';
import { TYPESCRIPT_SUFFIX } from '@diorama/engine/scripting/typescript/schema';
import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import { declarationFiles } from '../projects/typings';

/** TypeScript's errors in the project in `dir`. They are warnings, since the game runs without its types. */
export async function typeProblems(dir: string, project: Project): Promise<Problem[]> {
  const modules = [...project.files].flatMap(([path, file]): [string, string][] =>
    file.kind === 'text' && hasSuffix(path, [TYPESCRIPT_SUFFIX]) ? [[path, file.text]] : [],
  );
  if (modules.length === 0) return [];
  const { createProgram, messageText } = await import('./program');
  const { program } = createProgram(dir, new Map([...declarationFiles(createProjectTypings(project)), ...modules]));
  return modules.flatMap(([path]) => {
    const file = program.getSourceFile(path);
    // A syntax error is listed already, and the type errors that follow from it mislead.
    if (!file || program.getSyntacticDiagnostics(file).length > 0) return [];
    return program.getSemanticDiagnostics(file).map(
      ({ start = 0, messageText: text }): Problem => ({
        severity: 'warning',
        file: path,
        line: file.getLineAndCharacterOfPosition(start).line + 1,
        message: `Type error: ${messageText(text).split('\n')[0]}`,
      }),
    );
  });
}
