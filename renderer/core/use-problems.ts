import type { Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { useEvents } from '../ui/hooks';
import { useEditor, useEditorState } from './context';
import type { Editor } from './editor';

/** Every problem in the project, errors first. */
export function useProblems(): Problem[] {
  const editor = useEditor();
  useEvents(editor.index.changes);
  const assetProblems = [...useEditorState((state) => state.assetProblems).values()].filter(({ file }) =>
    editor.project.files.has(file),
  );
  return [...editor.index.problems(), ...assetProblems].sort(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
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
