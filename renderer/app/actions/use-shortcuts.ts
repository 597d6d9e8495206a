import { useEffect } from 'react';
import type { Action } from '../../core/action';
import { runAction, shortcutsOf } from '../../core/action-registry';
import { pasteText } from '../../core/clipboard';
import type { Editor } from '../../core/editor';
import { hasScene } from '../../core/scene-conditions';
import { shortcutOf } from '../../core/shortcuts';
import { playModeOf } from '../../game/play-mode';
import { isDialogOpen } from '../../ui/dialog';

/** Fields that edit the document as they are typed in, so that Undo there must be the document's. */
const DOCUMENT_FIELDS = '.field :is(input, textarea)';
const TEXT_FIELDS = 'input, textarea, [contenteditable], .monaco-editor';
/** Not the menu bar, which keeps the focus after Escape. The keys that it uses arrive with their default prevented. */
const POPUPS = '[role=menu], [role=dialog]';

/** The page owns every shortcut, in Electron too. */
export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const find = (shortcut: string): Action | undefined =>
      [...editor.actions.values()].find((action) => shortcutsOf(action).includes(shortcut));
    const keyDown = (event: KeyboardEvent): void => {
      const action = find(shortcutOf(event));
      const target = event.target as HTMLElement;
      if (!action || event.defaultPrevented || event.isComposing || isDialogOpen()) return;
      const isHistory = action.id === 'edit.undo' || action.id === 'edit.redo';
      if (isHistory && target.matches(DOCUMENT_FIELDS)) target.blur();
      // A plain key belongs to a text field, whatever the user has bound it to.
      else if (
        !(action.worksInFields && /^(Mod|Alt)\+|F\d+$/.test(shortcutOf(event))) &&
        target.closest(`${TEXT_FIELDS}, ${POPUPS}`)
      )
        return;
      if (action.nativeShortcut === shortcutOf(event)) return;
      // Text that is selected in the console is the browser's to copy.
      if (action.id === 'edit.copy' && getSelection()?.isCollapsed === false) return;
      event.preventDefault();
      runAction(editor, action.id);
    };
    const paste = (event: ClipboardEvent): void => {
      if (isDialogOpen() || document.activeElement?.closest(`${TEXT_FIELDS}, ${POPUPS}`)) return;
      if (hasScene(editor)) pasteText(editor, event.clipboardData?.getData('text/plain') ?? '');
    };
    window.addEventListener('paste', paste);
    // The code editor has uses of its own for some of these keys, and would take them first.
    const beforeCodeEditor = (event: KeyboardEvent): void => {
      if (!(event.target as Element).closest('.monaco-editor') || !find(shortcutOf(event))?.worksInFields) return;
      event.stopPropagation();
      keyDown(event);
    };
    window.addEventListener('keydown', keyDown);
    window.addEventListener('keydown', beforeCodeEditor, true);
    const stopListening = playModeOf(editor).play.keys.subscribe(({ code, shiftKey }) => {
      // The game can forge these, so they reach the play controls and nothing else.
      const action = find(shortcutOf({ key: code, code, shiftKey }));
      if (action && /^(play|live|rewind)\./.test(action.id)) runAction(editor, action.id);
    });
    return () => {
      window.removeEventListener('keydown', keyDown);
      window.removeEventListener('keydown', beforeCodeEditor, true);
      window.removeEventListener('paste', paste);
      stopListening();
    };
  }, [editor]);
}
