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

export function applyCure(editor: Editor, { file, object, component, cure }: Problem): void {
  if (!cure) return;
  const commands = cure.set.map(
    ({ field, value }): Command =>
      object === undefined
        ? { op: 'setData', file, field, value }
        : { op: 'set', scene: file, object, component, field, value },
  );
  editor.edit(cure.label, commands, object === undefined ? (editor.store.getState().undoTarget ?? file) : file);
}
