import type { ReactNode } from 'react';
import { Button, IconButton, Tip } from '../ui/controls';
import { anchorOf } from '../ui/menu';
import type { Action } from './action';
import { isEnabled, labelOf, runAction, shortcutLabelOf } from './action-registry';
import { useEditor } from './context';
import { useActionState } from './use-action-state';

/** An icon button; or with `look`, one with its label written out. */
export function ActionButton({ id, look }: { id: string; look?: 'primary' | 'quiet' | 'plain' }): ReactNode {
  const editor = useEditor();
  const action = editor.actions.get(id) as Action;
  const { label, shortcut, disabled, pressed } = useActionState(() => ({
    label: labelOf(editor, action),
    shortcut: shortcutLabelOf(action),
    disabled: !isEnabled(editor, action),
    pressed: action.isChecked?.(editor),
  }));
  const common = {
    icon: action.icon ?? '',
    disabled,
    onClick: (event: { currentTarget: Element }) => runAction(editor, id, anchorOf(event.currentTarget)),
  };
  if (!look) return <IconButton {...common} label={label} shortcut={shortcut} pressed={pressed} />;
  return (
    <Tip text={label} shortcut={shortcut}>
      <Button {...common} look={look === 'plain' ? undefined : look}>
        {label.replace('…', '')}
      </Button>
    </Tip>
  );
}
