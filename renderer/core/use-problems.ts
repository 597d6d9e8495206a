import type { Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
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

export function applyQuickFix(editor: Editor, { file, object, component, quickFix }: Problem): void {
  if (!quickFix) return;
  const commands = quickFix.set.map(
    ({ field, value }): Command =>
      object === undefined
        ? { op: 'setData', file, field, value }
        : { op: 'set', scene: file, object, component, field, value },
  );
  editor.edit(quickFix.label, commands, object === undefined ? (editor.focus.history ?? file) : file);
}
