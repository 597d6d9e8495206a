import type { Problem } from '@diorama/engine/base/problem';
import * as monaco from 'monaco-editor/editor';
import { getTypeScriptWorker } from 'monaco-editor/languages/features/typescript/register';
import type { Editor } from '../../core/editor';
import { setAssetProblems } from '../../core/store';

/** Marks our entries in `assetProblems`. */
export const TYPE_PROBLEM_PREFIX = 'type:';
const PAUSE_MILLISECONDS = 600;

/** Type errors are warnings, since the game runs without its types. */
async function problemsOf(model: monaco.editor.ITextModel): Promise<Problem[]> {
  const worker = await (await getTypeScriptWorker())(model.uri);
  const name = model.uri.toString();
  // A syntax error is listed already, and the type errors that follow from it mislead.
  if ((await worker.getSyntacticDiagnostics(name)).length > 0) return [];
  return (await worker.getSemanticDiagnostics(name)).map(({ messageText, start = 0 }) => ({
    severity: 'warning',
    file: model.uri.path,
    line: model.getPositionAt(start).lineNumber,
    message: `Type error: ${typeof messageText === 'string' ? messageText : messageText.messageText}`,
  }));
}

/** Gives a function to call after each change. Every module is checked, since an edit can break those that import it. */
export function createTypeChecker({ store, project }: Editor): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const check = async (): Promise<void> => {
    const started = timer;
    const models = monaco.editor
      .getModels()
      .filter((model) => model.getLanguageId() === 'typescript' && project.files.has(model.uri.path));
    // Closing the project disposes of its models, perhaps in the middle of a check.
    const lists = await Promise.all(models.map((model) => problemsOf(model).catch((): Problem[] => [])));
    if (started !== timer) return;
    const entries = lists.flat().map((problem, i) => [`${TYPE_PROBLEM_PREFIX}${i}`, problem] as const);
    setAssetProblems(store, TYPE_PROBLEM_PREFIX, entries);
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MILLISECONDS);
  };
}
