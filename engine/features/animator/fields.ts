import { type PathStep, parseFieldPath } from '../../base/field-path';
import { isJsonObject, type Json, own } from '../../base/json';
import { type Field, type Fields, field as fieldOf, type NumberRules } from '../../document/schema/fields';
import { type ComponentType, TRANSFORM_FIELDS } from '../../document/schema/schema';

const NUMERIC_KINDS: Field['kind'][] = ['number', 'vector', 'range', 'color', 'rotation'];
const STEPPED_KINDS: Field['kind'][] = ['boolean', 'choice', 'string', 'asset', 'object'];

/** Whether it jumps from key to key, because nothing lies between two of its values. */
export const isStepped = ({ kind }: Field): boolean => STEPPED_KINDS.includes(kind);

const keyedFields = new WeakMap<ComponentType, Fields>();

/** The fields that tracks can name: a component's, or with none an object's own. A component's file is fixed. */
export function keyedFieldsOf(type: ComponentType | undefined): Fields {
  if (!type) return TRANSFORM_FIELDS;
  if (!keyedFields.has(type)) {
    const { file: _file, ...stored } = type.storedFields;
    keyedFields.set(type, { ...stored, ...type.liveFields });
  }
  return keyedFields.get(type) as Fields;
}

/** A key's value in the form that its field stores. A key has an object's id inside a record, to tell it from text. */
export const storedFromKey = (value: Json): Json => (isJsonObject(value) ? (value.object ?? '') : value);

export const rulesOf = (field: Field): NumberRules =>
  field.kind === 'color' ? { min: 0, max: 1, step: 0.01 } : (field as NumberRules);

function childOf(parent: Field, step: PathStep): Field | undefined {
  if (parent.kind === 'record') return own(parent.fields, String(step));
  if (parent.kind === 'list') return typeof step === 'number' ? parent.item : undefined;
  // A value of its own making, such as a material's constants, may hold any numbers.
  if (parent.kind === 'custom') return parent;
  const length = parent.kind === 'rotation' ? 3 : Array.isArray(parent.default) ? parent.default.length : 0;
  if (typeof step !== 'number' || step >= length) return undefined;
  const { min, max, above, integer, step: notch, unit } = rulesOf(parent);
  return fieldOf.number(0, { doc: parent.doc, min, max, above, integer, step: notch, unit });
}

/** The field at a path, if keys can change it. */
export function animatableField(fields: Fields, path: string): Field | undefined {
  const steps = parseFieldPath(path);
  const found = steps.reduce<Field | undefined>(
    (parent, step) => parent && childOf(parent, step),
    fieldOf.record(fields, { doc: '' }),
  );
  return found &&
    (NUMERIC_KINDS.includes(found.kind) || isStepped(found) || (found.kind === 'custom' && steps.length > 1))
    ? found
    : undefined;
}
