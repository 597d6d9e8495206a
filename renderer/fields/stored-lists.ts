// For panels that lay out and edit a component's lists of records by themselves.
import { isJsonArray, isJsonObject, type Json, jsonEqual, own } from '@diorama/engine/base/json';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import type { Field } from '@diorama/engine/document/schema/fields';
import type { Binding } from './binding';

/** Whether a complete value can be laid out. A number that is out of range does not prevent that. */
export function isShaped(value: Json | undefined, field: Field): boolean {
  if (field.kind === 'list') return isJsonArray(value) && value.every((item) => isShaped(item, field.item));
  if (field.kind === 'record')
    return isJsonObject(value) && Object.entries(field.fields).every(([name, child]) => isShaped(value[name], child));
  if (field.kind === 'vector') return isJsonArray(value) && value.every(Number.isFinite);
  return field.kind === 'custom' || typeof value === typeof field.default;
}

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

export function setList<T>(list: Binding<T[]>, label: string, change: (items: T[]) => T[]): void {
  list.set((items) => lean(list.field, change(items) as Json) as T[], label);
}
