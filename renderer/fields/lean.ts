import { isJsonArray, isJsonObject, type Json, jsonEqual, own } from '@diorama/engine/base/json';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import type { Field } from '@diorama/engine/document/schema/fields';

/** Without the values that are their field's default, as files have it. */
export function lean(field: Field, value: Json): Json {
  if (field.kind === 'list' && isJsonArray(value)) return value.map((item) => lean(field.item, item));
  if (field.kind !== 'record' || !isJsonObject(value)) return value;
  const entries = Object.entries(value).flatMap(([name, each = null]) => {
    const child = own(field.fields, name);
    if (!child) return [[name, each]];
    return jsonEqual(completeValue(child, each), completeValue(child, undefined)) ? [] : [[name, lean(child, each)]];
  });
  return Object.fromEntries(entries);
}
