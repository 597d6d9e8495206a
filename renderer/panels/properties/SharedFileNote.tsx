import { fileNameOf } from '@diorama/engine/base/paths';
import { componentsUsing } from '@diorama/engine/document/model/references';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { showUsages } from '../../core/file-edits';
import { type Item, isFromPrefab, targetOf } from '../../core/selection';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';
import { Icon } from '../../ui/Icon';

/** Says that an edit to a component's file reaches other components too, and offers a copy of its own. */
export function SharedFileNote({ item, file }: { item: Item; file: string }): ReactNode {
  const editor = useEditor();
  const others = componentsUsing(editor.project, file) - 1;
  const { object, component = '' } = targetOf(item);
  if (others < 1) return null;
  return (
    <div className="shared-file">
      <Icon name="link" size={12} />
      <button
        type="button"
        className="message-link clip"
        title={`List what uses ${fileNameOf(file)}`}
        onClick={() => showUsages(editor, file)}
      >
        Shared with {counted(others, 'other')}
      </button>
      <Button
        disabled={isFromPrefab(item)}
        onClick={() => editor.edit('Make unique', [{ op: 'makeUnique', object, component }])}
      >
        Make Unique
      </Button>
    </div>
  );
}
