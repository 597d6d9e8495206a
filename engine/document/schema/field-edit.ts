import type { PathStep } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual, own, withKey } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { completeValue } from './field-values';
import type { Field, Fields } from './fields';

function childField(field: Field | undefined, step: PathStep): Field | undefined {
  if (field?.kind === 'record') return own(field.fields, String(step));
  return field?.kind === 'list' ? field.item : undefined;
}

/** Whether a record inside the value has a part that no field declares, which is kept until its user drops it. */
function holdsUnknown(field: Field, value: Json | undefined): boolean {
  if (field.kind === 'list') return isJsonArray(value) && value.some((item) => holdsUnknown(field.item, item));
  if (field.kind !== 'record' || !isJsonObject(value)) return false;
  return Object.entries(value).some(
    ([name, part]) => !own(field.fields, name) || holdsUnknown(field.fields[name], part),
  );
}

function editInside(field: Field | undefined, stored: Json | undefined, steps: PathStep[], value?: Json): Json {
  const [step, ...rest] = steps;
  const current = stored === undefined ? field?.default : stored;
  if (field?.kind === 'record') return editValues(field.fields, isJsonObject(current) ? current : {}, {}, steps, value);
  const child = childField(field, step);

  if (typeof step === 'string') {
    if (!isJsonObject(current)) throw new Error(`There is no "${step}" inside this value. Set it as a whole.`);
    return withKey(current, step, rest.length > 0 ? editInside(child, own(current, step), rest, value) : value);
  }
  // One axis of a vector or colour: a short or malformed one is first given its full shape.
  const isTuple = field !== undefined && field.kind !== 'list' && isJsonArray(field.default);
  const items = isTuple ? completeValue(field, isJsonArray(current) ? current : undefined) : current;
  if (!isJsonArray(items) || step >= items.length) throw new Error(`There is no item ${step} in this value.`);
  if (rest.length > 0) return items.with(step, editInside(child, items[step], rest, value));
  if (value !== undefined) return items.with(step, value);
  return items.with(step, child ? child.default : ((isTuple ? (field.default as Json[])[step] : null) ?? null));
}

/**
 * Sets the value at a path, or resets it when `value` is undefined. What equals the inherited value, or else the
 * default, is left out of the result. Throws when the path leads nowhere. Pass no `fields` for an unknown type.
 */
export function editValues(
  fields: Fields | undefined,
  values: JsonObject,
  inherited: JsonObject,
  [step, ...rest]: PathStep[],
  value?: Json,
): JsonObject {
  const name = String(step);
  const field = own(fields, name);
  const names = Object.keys(fields ?? {});
  if (fields && !field && !Object.hasOwn(values, name)) {
    throw new Error(`There is no field "${name}".${didYouMean(name, names) || ` The fields are ${names.join(', ')}.`}`);
  }
  const fallback = own(inherited, name);
  const edited = rest.length > 0 ? editInside(field, own(values, name) ?? fallback, rest, value) : value;
  const isRedundant =
    field &&
    jsonEqual(completeValue(field, edited), completeValue(field, fallback)) &&
    (jsonEqual(edited, fallback) || !holdsUnknown(field, edited));
  return withKey(values, name, isRedundant ? undefined : edited, names);
}
