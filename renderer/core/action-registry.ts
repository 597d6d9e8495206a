import { own } from '@diorama/engine/base/json';
import { messageOf } from '@diorama/engine/base/problem';
import { usePreferences } from '../host/preferences';
import { ServerError } from '../host/server';
import type { Anchor } from '../ui/menu';
import { toast } from '../ui/toast';
import type { Action } from './action';
import type { Editor } from './editor';
import { displayShortcut } from './shortcuts';

export const isEnabled = (editor: Editor, action: Action): boolean => action.isEnabled?.(editor) ?? true;

export const labelOf = (editor: Editor, action: Action): string => action.describe?.(editor) ?? action.label;

/** The user's own, or else the action's. */
export const shortcutsOf = ({ id, shortcuts = [] }: Action): string[] =>
  own(usePreferences.getState().shortcuts, id) ?? shortcuts;

export const shortcutLabelOf = (action: Action): string | undefined =>
  shortcutsOf(action).slice(0, 1).map(displayShortcut)[0];

/** Does nothing while the action is disabled. One that fails later, as on a lost server, says so. */
export function runAction(editor: Editor, id: string, anchor?: Anchor): void {
  const action = editor.actions.get(id);
  if (!action || !isEnabled(editor, action)) return;
  const result = action.run(editor, anchor);
  if (result instanceof Promise)
    result.catch((error) => {
      toast('error', `${action.label.replace('…', '')} failed. ${messageOf(error)}`);
      if (!(error instanceof ServerError)) reportError(error);
    });
}
