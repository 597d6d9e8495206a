import type { Problem, QuickFix } from '@diorama/engine/base/problem';
import { commandsOfFix } from '@diorama/engine/document/commands/quick-fix';
import { useEvents, useReading } from '../ui/hooks';
import { useEditor, useEditorState } from './context';
import type { Editor } from './editor';

function problemsOf({ index, project }: Editor, ofAssets: ReadonlyMap<string, Problem>): Problem[] {
  return [...index.problems(), ...[...ofAssets.values()].filter(({ file }) => project.files.has(file))];
}

/** Every problem in the project, errors first. */
export function useProblems(): Problem[] {
  const editor = useEditor();
  useEvents(editor.index.changes);
  const ofAssets = useEditorState((state) => state.assetProblems);
  return problemsOf(editor, ofAssets).sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

/** The caller renders again only when one of them changes. */
export function useProblemCounts(): { errors: number; warnings: number } {
  const editor = useEditor();
  const ofAssets = useEditorState((state) => state.assetProblems);
  const all = useReading(editor.index.changes, () => problemsOf(editor, ofAssets).length);
  const errors = useReading(
    editor.index.changes,
    () => problemsOf(editor, ofAssets).filter(({ severity }) => severity === 'error').length,
  );
  return { errors, warnings: all - errors };
}

export function applyQuickFix(editor: Editor, problem: Problem, fix: QuickFix): void {
  const { file, object } = problem;
  editor.edit(fix.label, commandsOfFix(problem, fix), object === undefined ? (editor.focus.history ?? file) : file);
}
