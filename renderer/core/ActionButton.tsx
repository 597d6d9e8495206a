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
  useActionState();
  const action = editor.actions.get(id) as Action;
  const [label, shortcut, icon] = [labelOf(editor, action), shortcutLabelOf(action), action.icon ?? ''];
  const common = {
    icon,
    disabled: !isEnabled(editor, action),
    onClick: (event: { currentTarget: Element }) => runAction(editor, id, anchorOf(event.currentTarget)),
  };
  if (!look) return <IconButton {...common} label={label} shortcut={shortcut} pressed={action.isChecked?.(editor)} />;
  return (
    <Tip text={label} shortcut={shortcut}>
      <Button {...common} look={look === 'plain' ? undefined : look}>
        {label.replace('…', '')}
      </Button>
    </Tip>
  );
}
