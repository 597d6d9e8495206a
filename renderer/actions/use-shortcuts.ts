import { useEffect } from 'react';
import type { Editor } from '../editor/editor';
import { isDialogOpen } from '../ui/dialog';
import type { Action } from './action';
import { runAction } from './registry';
import { shortcutOf } from './shortcuts';

/** Fields that edit the document as they are typed in, so that Undo there must be the document's. */
const DOCUMENT_FIELDS = '.field :is(input, textarea)';
const TEXT_FIELDS = 'input, textarea, [contenteditable], .monaco-editor';
const POPUPS = '[role=menu], [role=menubar], [role=dialog]';

/** The page owns every shortcut, in Electron too. */
export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const find = (shortcut: string): Action | undefined =>
      [...editor.actions.values()].find(({ shortcuts }) => shortcuts?.includes(shortcut));
    const keyDown = (event: KeyboardEvent): void => {
      const action = find(shortcutOf(event));
      const target = event.target as HTMLElement;
      if (!action || event.defaultPrevented || event.isComposing || isDialogOpen()) return;
      const isHistory = action.id === 'edit.undo' || action.id === 'edit.redo';
      if (isHistory && target.matches(DOCUMENT_FIELDS)) target.blur();
      else if (!action.worksInFields && target.closest(`${TEXT_FIELDS}, ${POPUPS}`)) return;
      event.preventDefault();
      runAction(editor, action.id);
    };
    // The code editor has uses of its own for some of these keys, and would take them first.
    const beforeCodeEditor = (event: KeyboardEvent): void => {
      if (!(event.target as Element).closest('.monaco-editor') || !find(shortcutOf(event))?.worksInFields) return;
      event.stopPropagation();
      keyDown(event);
    };
    window.addEventListener('keydown', keyDown);
    window.addEventListener('keydown', beforeCodeEditor, true);
    const stopListening = editor.play.keys.subscribe(({ code, shiftKey }) => {
      // The game can forge these, so they reach the play controls and nothing else.
      const action = find(shortcutOf({ key: code, code, shiftKey }));
      if (action?.id.startsWith('play.')) runAction(editor, action.id);
    });
    return () => {
      window.removeEventListener('keydown', keyDown);
      window.removeEventListener('keydown', beforeCodeEditor, true);
      stopListening();
    };
  }, [editor]);
}
