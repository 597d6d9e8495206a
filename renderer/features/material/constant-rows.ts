import {
  type ConstantType,
  type ConstantValue,
  coerceConstant,
  constantFault,
  readMaterial,
} from '@diorama/engine/assets/material/format';
import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonObject, type Json, type JsonObject, own, withKey } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { type Field, field } from '@diorama/engine/document/schema/fields';
import { Binding, type Subject } from '../../fields/binding';

type Shaped = { name: string; type: ConstantType; value: ConstantValue };

function fieldOf(type: ConstantType, options: { doc: string; label: string }): Field {
  if (type === 'color') return field.color([1, 1, 1, 1], options);
  if (type === 'mat4')
    return field.custom(coerceConstant(type, []), { ...options, widget: 'json', fault: constantFault });
  if (type === 'number') return field.number(0, { ...options, step: 0.01 });
  return { ...field[type]([0, 0, 0, 0] as never, { ...options, step: 0.01 }), default: coerceConstant(type, 0) };
}

/** A subject whose fields are constants. `write` gets a whole value, or none for a reset. */
function subjectOf(
  constants: Shaped[],
  stored: JsonObject,
  write: (name: string, value?: Json) => ReturnType<Subject['command']>,
): Subject {
  const shaped = (from: JsonObject): Record<string, ConstantValue> =>
    Object.fromEntries(
      constants.map(({ name, type, value }) => [
        name,
        coerceConstant(type, constantFault(own(from, name)) ? value : (from[name] as ConstantValue)),
      ]),
    );
  const values = shaped(stored);
  return {
    values,
    baseline: shaped({}),
    problems: [],
    command(path, value) {
      const [name, part] = parseFieldPath(path) as [string, number?];
      return write(name, part === undefined ? value : (values[name] as Json[]).with(part, value ?? 0));
    },
  };
}

/** One row for the value of a material's constant, in the form of its type. */
export function valueRows(binding: Binding): Binding | undefined {
  const [subject] = binding.subjects;
  const { type, value } = valueAt(subject.values, parseFieldPath(binding.path).slice(0, -1)) as unknown as Shaped;
  if (!['number', 'vec2', 'vec3', 'vec4', 'color'].includes(type) || constantFault(value)) return undefined;
  const rows = subjectOf([{ name: 'value', type, value: 1 }], { value }, (_, next) =>
    subject.command(binding.path, next),
  );
  const fields = { value: fieldOf(type, { doc: binding.field.doc, label: 'Value' }) };
  return new Binding(binding.editor, binding.owner, [rows], field.record(fields, { doc: '' }), '');
}

/** A row for each constant of the components' material. With several materials there are none. */
export function overrideRows(binding: Binding): Binding | undefined {
  const { editor, subjects, values } = binding;
  if (!values.every(isJsonObject)) return undefined;
  const beside = [...parseFieldPath(binding.path).slice(0, -1), 'material'];
  const [path, ...others] = new Set(subjects.map((subject) => rooted(String(valueAt(subject.values, beside)))));
  const material = others.length === 0 ? soundValues(editor.project, path) : undefined;
  const constants = material ? readMaterial(material).constants.filter(({ name }) => /^[a-z_]\w*$/i.test(name)) : [];
  const rows = subjects.map((subject, i) =>
    subjectOf(constants, values[i], (name, value) => subject.command(binding.path, withKey(values[i], name, value))),
  );
  const fields = Object.fromEntries(
    constants.map(({ name, type }) => [name, fieldOf(type, { doc: `A constant of ${path}.`, label: name })]),
  );
  return new Binding(editor, binding.owner, rows, field.record(fields, { doc: '' }), '');
}
