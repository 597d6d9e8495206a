import { joinFieldPath } from '@diorama/engine/base/field-path';
import type { JsonObject } from '@diorama/engine/base/json';
import { isStepped, storedFromKey } from '@diorama/engine/features/animator/fields';
import { eventFields, keyFields } from '@diorama/engine/features/animator/schema';
import type { ReactNode } from 'react';
import { Binding, type Subject } from '../../fields/binding';
import { FieldRows } from '../../fields/FieldRows';
import { Button } from '../../ui/controls';
import { markOf, marksOf, removeMark } from './clip-edits';
import { keyFromStored, type Target } from './targets';
import { EVENTS, useTimeline } from './timeline';

/** A key's value among those of the component that it changes, so that a widget finds what it needs there, such as the atlas. */
function bindSteppedKey(mark: Binding, { field, values }: Target): Binding {
  const shown = { ...values, value: storedFromKey((mark.value as JsonObject).value ?? '') };
  const subject: Subject = {
    values: shown,
    baseline: shown,
    problems: [],
    command: (_, value = field?.default ?? '') =>
      mark.subjects[0].command(joinFieldPath(mark.path, 'value'), keyFromStored(field, value)),
  };
  return new Binding(mark.editor, mark.owner, [subject], mark.field, '');
}

/** The fields of the chosen key or event. */
export function MarkFields({ clip, targets }: { clip: Binding; targets: Target[] }): ReactNode {
  const chosen = useTimeline((state) => state.chosen);
  const { track = 0, index = 0 } = chosen ?? {};
  if (!chosen || !marksOf(clip, track).value?.[index]) {
    return (
      <p className="faint">
        Double-click a track to add a key. Click a key to edit it, drag to move it, or press Delete.
      </p>
    );
  }
  const mark = markOf(clip, track, index);
  const field = targets[track]?.field;
  // A key is edited with the widget of the field that it changes.
  const value =
    field && field.kind !== 'custom'
      ? { ...field, label: 'Value', section: undefined, shownWhen: undefined }
      : keyFields.value;
  return (
    <>
      {field && isStepped(field) ? (
        <>
          <FieldRows parent={bindSteppedKey(mark, targets[track])} fields={{ value }} />
          <FieldRows parent={mark} fields={{ time: keyFields.time }} />
        </>
      ) : (
        <FieldRows
          parent={mark}
          fields={track === EVENTS ? eventFields : { value, easing: keyFields.easing, time: keyFields.time }}
        />
      )}
      <Button look="quiet" icon="trash" onClick={() => removeMark(clip, track, index)}>
        Remove {track === EVENTS ? 'event' : 'key'}
      </Button>
    </>
  );
}
