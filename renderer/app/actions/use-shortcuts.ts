import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { shortcutOf } from '@diorama/engine/base/shortcut';
import { useEffect } from 'react';
import type { Action } from '../../core/action';
import { isEnabled, runAction, shortcutsOf } from '../../core/action-registry';
import type { Editor } from '../../core/editor';
import { focusedEdits } from '../../core/focused-edits';
import { playModeOf } from '../../game/play-mode';
import { usePreferences } from '../../host/preferences';
import { isDialogOpen } from '../../ui/dialog';
import { TEXT_FIELDS } from '../../ui/text-fields';

/** Fields that edit the document as they are typed in, so that Undo there must be the document's. */
const DOCUMENT_FIELDS = '.field :is(input, textarea)';
/** Not the menu bar, which keeps the focus after Escape. The keys that it uses arrive with their default prevented. */
const POPUPS = '[role=menu], [role=dialog]';
const PLAY_CONTROLS = /^(debug\.(for|back)ward|play|live|rewind)\./;
/** What else a key in the game may run. None of them changes a document. */
const ALSO_FROM_GAME = ['file.save', 'file.goTo', 'palette'];

/** A plain key belongs to a text field or the game, whatever the user has bound it to. */
const isCommandKey = (shortcut: string): boolean => /^(Mod|Alt)\+|F\d+$/.test(shortcut);

const actionFor = ({ actions }: Editor, shortcut: string): Action | undefined =>
  [...actions.values()].find((action) => shortcutsOf(action).includes(shortcut));

function keyDown(editor: Editor, event: KeyboardEvent): void {
  const shortcut = shortcutOf(event);
  const action = actionFor(editor, shortcut);
  const target = event.target as HTMLElement;
  if (!action || event.defaultPrevented || event.isComposing || isDialogOpen()) return;
  const isHistory = action.id === 'edit.undo' || action.id === 'edit.redo';
  if (isHistory && target.matches(DOCUMENT_FIELDS)) target.blur();
  else if (!(action.worksInFields && isCommandKey(shortcut)) && target.closest(`${TEXT_FIELDS}, ${POPUPS}`)) return;
  if (action.nativeShortcut === shortcut) return;
  event.preventDefault();
  if (!action.editsScene || editor.focus.scope.isScene) runAction(editor, action.id);
}

/**
 * The code editor has uses of its own for some of the editor's keys, and gets them only while their action is disabled.
 * The dock would close a focused tab at Delete or Backspace.
 */
function keyDownBeforeLibraries(editor: Editor, event: KeyboardEvent): void {
  const [target, shortcut] = [event.target as Element, shortcutOf(event)];
  const action = actionFor(editor, shortcut);
  const isOverCode =
    target.closest('.monaco-editor') && action?.worksInFields && isCommandKey(shortcut) && isEnabled(editor, action);
  const isOverTab = target.closest('.dv-tab') && (event.key === 'Delete' || event.key === 'Backspace');
  if (!isOverCode && !isOverTab) return;
  event.stopPropagation();
  keyDown(editor, event);
}

function paste(editor: Editor, event: ClipboardEvent): void {
  if (isDialogOpen() || document.activeElement?.closest(`${TEXT_FIELDS}, ${POPUPS}`)) return;
  (focusedEdits(editor).paste || undefined)?.(event.clipboardData?.getData('text/plain') ?? '');
}

/** The game's frame hands over these shortcuts, and keeps them out of the game's input. Game code can forge them. */
function listenToGame(editor: Editor): Unsubscribe[] {
  const { play } = playModeOf(editor);
  const actions = [...editor.actions.values()].filter(
    ({ id }) => PLAY_CONTROLS.test(id) || ALSO_FROM_GAME.includes(id),
  );
  const reserve = (): void => play.reserveShortcuts(actions.flatMap(shortcutsOf).filter(isCommandKey));
  const run = (shortcut: string): void => {
    const action = actions.find((each) => shortcutsOf(each).includes(shortcut));
    // The browser vouches that the user has just pressed something, and that the game has the focus.
    const isFromUser = navigator.userActivation.isActive && document.activeElement instanceof HTMLIFrameElement;
    if (action && !isDialogOpen() && (isFromUser || PLAY_CONTROLS.test(action.id))) runAction(editor, action.id);
  };
  reserve();
  return [usePreferences.subscribe(reserve), play.shortcuts.subscribe(run)];
}

/** The page owns every shortcut, in Electron too. */
export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('keydown', (event) => keyDown(editor, event), { signal });
    window.addEventListener('keydown', (event) => keyDownBeforeLibraries(editor, event), { signal, capture: true });
    // On Linux, letting go of the middle button pastes the primary selection at once. That is for text fields alone.
    let isMiddleClick = false;
    const noteRelease = ({ button }: PointerEvent): void => {
      isMiddleClick = button === 1;
      setTimeout(() => {
        isMiddleClick = false;
      });
    };
    window.addEventListener('pointerup', noteRelease, { signal, capture: true });
    window.addEventListener('paste', (event) => isMiddleClick || paste(editor, event), { signal });
    const subscriptions = listenToGame(editor);
    return () => {
      listening.abort();
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [editor]);
}
