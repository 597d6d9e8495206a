import { createProjectTypings } from '@diorama/engine/scripting/typescript/typings/project-typings';
import { declarationFiles } from '../projects/typings';
import { createProgram, messageText } from '../typecheck/program';
import { scratchDir } from './scratch';

/** TypeScript's errors in these sources, each after its line's text. Without a project, any of its names will do. */
export function typeErrorsIn(
  sources: Record<string, string>,
  project?: Parameters<typeof createProjectTypings>[0],
  dir = scratchDir({}),
) {
  const files = new Map([...declarationFiles(createProjectTypings(project)), ...Object.entries(sources)]);
  const { program } = createProgram(dir, files);
  return Object.entries(sources).flatMap(([path, source]) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
      const { line } = file.getLineAndCharacterOfPosition(error.start ?? 0);
      return `${path}: ${source.split('\n')[line].trim()} ${messageText(error.messageText)}`;
    });
  });
}
