import './physics.css';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { freeName } from '@diorama/engine/document/model/ids';
import { checkValue } from '@diorama/engine/document/schema/field-check';
import {
  type CollisionGroup,
  DEFAULT_GROUP,
  GROUP_NAMES,
  ignoreEachOther,
} from '@diorama/engine/features/physics/group-settings';
import { type ReactNode, useState } from 'react';
import { inspectFile } from '../../core/navigation';
import type { Binding } from '../../fields/binding';
import { SuggestingWidget } from '../../fields/SuggestingWidget';
import { JsonWidget } from '../../fields/simple-widgets';
import { setList } from '../../fields/stored-lists';
import { Button, Checkbox, IconButton } from '../../ui/controls';
import { NameInput } from '../../ui/NameInput';
import { toast } from '../../ui/toast';
import { groupRows, withMeeting, withoutGroup } from './group-edits';

/** A group's name, typed freely or chosen from those of the project settings. */
export function GroupWidget({ binding }: { binding: Binding }): ReactNode {
  const { editor } = binding;
  const names = (): Set<string> => {
    const settings = editor.project.files.get(SETTINGS_PATH);
    return new Set([
      DEFAULT_GROUP,
      ...(settings?.kind === 'data' ? GROUP_NAMES.namesIn(settings.values).values() : []),
    ]);
  };
  const edit = { label: 'Edit Groups…', icon: 'settings', run: () => inspectFile(editor, SETTINGS_PATH) };
  return <SuggestingWidget binding={binding} names={names} more={[edit]} />;
}

/** The project's groups, with a box for each pair of them that is ticked if the two meet. */
export function GroupMatrix({ binding: raw }: { binding: Binding }): ReactNode {
  const binding = raw as Binding<unknown> as Binding<CollisionGroup[]>;
  const [naming, setNaming] = useState<string>();
  const [hovered, setHovered] = useState<string[]>([]);
  const groups = binding.value ?? [];
  const isSound = checkValue(raw.field, raw.value ?? [], raw.path).length === 0;
  const names = isSound ? groupRows(groups) : [];
  if (!isSound || raw.problems.length > 0) return <JsonWidget binding={raw} />;
  // The longest row is the first, so that each pair comes once and the headings stand over full columns.
  const columns = names.toReversed();

  const store = (next: CollisionGroup[], label: string): void => setList(binding, label, () => next);
  const add = (): void => {
    const name = freeName('group', (taken) => names.includes(taken));
    store([...groups, { name, ignores: [] }], 'Add a collision group');
    setNaming(name);
  };
  const rename = (from: string, to: string): void => {
    if (names.includes(to)) toast('info', `There is already a group "${to}".`);
    else
      store(
        groups.map((each) => (each.name === from ? { ...each, name: to } : each)),
        'Rename a collision group',
      );
  };
  const row = (name: string, i: number): ReactNode => (
    <tr key={name}>
      <th scope="row" data-hovered={hovered[0] === name}>
        <div className="field-controls">
          <NameInput
            label={`Name of group ${name}`}
            name={name}
            readOnly={name === DEFAULT_GROUP}
            rename={(to) => rename(name, to)}
            onDone={naming === name ? () => setNaming(undefined) : undefined}
          />
          <IconButton
            small
            icon="x"
            label={`Remove group ${name}`}
            disabled={name === DEFAULT_GROUP}
            onClick={() => store(withoutGroup(groups, name), 'Remove a collision group')}
          />
        </div>
      </th>
      {columns.slice(0, names.length - i).map((other) => (
        <td key={other} onPointerEnter={() => setHovered([name, other])} onPointerLeave={() => setHovered([])}>
          <Checkbox
            label={`${name} meets ${other}`}
            checked={!ignoreEachOther(groups, name, other)}
            onChange={(meets) => store(withMeeting(groups, name, other, meets), 'Set which groups meet')}
          />
        </td>
      ))}
    </tr>
  );
  return (
    <div className="field-stack">
      {groups.length > 0 && (
        <div className="group-matrix">
          <table aria-label="Which groups meet">
            <thead>
              <tr>
                <td />
                {columns.map((name) => (
                  <th key={name} scope="col" data-hovered={hovered[1] === name}>
                    <span className="clip">{name}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{names.map(row)}</tbody>
          </table>
        </div>
      )}
      <Button icon="plus" onClick={add}>
        Add group
      </Button>
    </div>
  );
}
