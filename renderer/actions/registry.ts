import type { Editor } from '../editor/editor';
import type { Anchor } from '../ui/menu';
import type { Action } from './action';
import { displayShortcut } from './shortcuts';

export const isEnabled = (editor: Editor, action: Action): boolean => action.isEnabled?.(editor) ?? true;

export const labelOf = (editor: Editor, action: Action): string => action.describe?.(editor) ?? action.label;

export const shortcutLabelOf = ({ shortcuts }: Action): string | undefined =>
  shortcuts && displayShortcut(shortcuts[0]);

/** Does nothing while the action is disabled. */
export function runAction(editor: Editor, id: string, anchor?: Anchor): void {
  const action = editor.actions.get(id);
  if (action && isEnabled(editor, action)) action.run(editor, anchor);
}
