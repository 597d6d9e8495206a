import { isJsonObject, withKey } from '@diorama/engine/base/json';
import { allComponentTypes } from '@diorama/engine/document/model/declared-types';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/controls';
import { anchorOf, openMenu } from '../ui/menu';
import { type Binding, partOf } from './binding';
import { NumberInput } from './NumberInput';

type Counts = Record<string, number>;

const FIRST_COUNT = 1000;

export function MaxCountsWidget({ binding }: { binding: Binding<Counts> }): ReactNode {
  const counts = isJsonObject(binding.value) ? binding.value : {};
  const unused = ['objects', ...allComponentTypes(binding.editor.project).map(({ name }) => name)].filter(
    (name) => !Object.hasOwn(counts, name),
  );
  const entries = unused.map((name) => ({
    label: wordsOf(name),
    run: () => binding.set({ ...counts, [name]: FIRST_COUNT }),
  }));
  return (
    <div className="field-stack">
      {Object.keys(counts).map((name) => (
        <div key={name} className="field-controls">
          <NumberInput
            editable={partOf(
              binding,
              (all) => all[name],
              (all, count) => ({ ...all, [name]: count }),
            )}
            label={`Max ${name}`}
            prefix={name}
            rules={{ integer: true, min: 0 }}
          />
          <IconButton
            small
            icon="x"
            label={`Use the default for ${name}`}
            onClick={() => binding.set(withKey(counts, name, undefined) as Counts)}
          />
        </div>
      ))}
      <Button icon="plus" onClick={(event) => openMenu(anchorOf(event.currentTarget), entries)}>
        Set a count
      </Button>
    </div>
  );
}
