import { type PathStep, parseFieldPath } from '../../base/field-path';
import { own } from '../../base/json';
import { type Field, type Fields, field as fieldOf, type NumberRules } from '../../document/schema/fields';

const NUMERIC_KINDS: Field['kind'][] = ['number', 'vector', 'range', 'color', 'rotation'];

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
  return found && (NUMERIC_KINDS.includes(found.kind) || (found.kind === 'custom' && steps.length > 1))
    ? found
    : undefined;
}
