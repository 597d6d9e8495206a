import { isJsonObject, type Json, own } from '@diorama/engine/base/json';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { type Item, targetOf } from '../../core/selection';
import { Button } from '../../ui/controls';
import { askForText } from '../../ui/dialog';
import { anchorOf, openMenu } from '../../ui/menu';

const KINDS: [label: string, start: Json][] = [
  ['Number', 0],
  ['Text', ''],
  ['Switch', false],
];

export const isPlainName = (name: string): boolean =>
  /^[^.[\]]*[^.[\]\d][^.[\]]*$/.test(name.slice(0, 200)) && name.length <= 200;

export function AddValue({ item }: { item: Item }): ReactNode {
  const editor = useEditor();
  const values = item.component?.values.values;
  const ask = (label: string, value: Json): void =>
    void askForText(`New ${label.toLowerCase()} value`, {
      label: 'Name',
      initial: '',
      confirm: 'Add',
      submit(name) {
        if (!isPlainName(name)) return 'A name cannot be a number, nor hold a dot or a bracket.';
        if (isJsonObject(values) && own(values, name) !== undefined) return `There is already a value "${name}".`;
        editor.edit('Add value', [{ op: 'set', ...targetOf(item), field: `values.${name}`, value }]);
        return undefined;
      },
    });
  const entries = KINDS.map(([label, start]) => ({ label, run: () => ask(label, start) }));
  return (
    <div className="field">
      <span className="field-label">Values</span>
      <div className="field-controls">
        <Button look="quiet" icon="plus" onClick={(event) => openMenu(anchorOf(event.currentTarget), entries)}>
          Add value
        </Button>
      </div>
    </div>
  );
}
