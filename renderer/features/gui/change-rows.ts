import { parseFieldPath } from '@diorama/engine/base/field-path';
import { isJsonObject, type Json, type JsonObject, withKey } from '@diorama/engine/base/json';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { field } from '@diorama/engine/document/schema/fields';
import { changeableFields } from '@diorama/engine/features/gui/fields';
import { kindOfType, NODE_TYPES } from '@diorama/engine/features/gui/types';
import { selectedItems } from '../../core/selection';
import { Binding, type Subject } from '../../fields/binding';

/** The node's own rows. One that is changed here is stored in the variant, and a reset takes it out again. */
export function changeRows(binding: Binding): Binding | undefined {
  const { editor, subjects, values } = binding;
  const [item, ...others] = selectedItems(editor);
  const [changes] = values;
  if (!item || others.length > 0 || !isJsonObject(changes)) return undefined;
  const inner = subjects[0].values.node;
  const object = (inner && editor.scene?.byId(`${item.object.id}/${inner}`)) || item.object;
  const node = object.components.find(({ type }) => kindOfType(type?.name));
  const all = changeableFields(NODE_TYPES[kindOfType(node?.type?.name) ?? 'group'].fields);
  const fields = Object.fromEntries(Object.entries(all).map(([name, each]) => [name, { ...each, widget: undefined }]));
  const base = { ...object.values, ...node?.values };
  const shown: JsonObject = completeValues(fields, { ...base, ...changes });
  const rows: Subject = {
    values: shown,
    baseline: completeValues(fields, base),
    problems: [],
    command(path, value) {
      const [name, part] = parseFieldPath(path) as [string, number?];
      const whole = part === undefined ? value : (shown[name] as Json[]).with(part, value ?? 0);
      return subjects[0].command(binding.path, withKey(changes, name, whole));
    },
  };
  return new Binding(editor, binding.owner, [rows], field.record(fields, { doc: '' }), '');
}
