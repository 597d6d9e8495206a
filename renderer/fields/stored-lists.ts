// For panels that lay out and edit a component's lists of records by themselves.
import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import type { Field } from '@diorama/engine/document/schema/fields';
import type { Binding } from './binding';
import { lean } from './lean';

/** Whether a complete value can be laid out. A number that is out of range does not prevent that. */
export function isShaped(value: Json | undefined, field: Field): boolean {
  if (field.kind === 'list') return isJsonArray(value) && value.every((item) => isShaped(item, field.item));
  if (field.kind === 'record')
    return isJsonObject(value) && Object.entries(field.fields).every(([name, child]) => isShaped(value[name], child));
  if (field.kind === 'vector') return isJsonArray(value) && value.every(Number.isFinite);
  return field.kind === 'custom' || typeof value === typeof field.default;
}

export function setList<T>(list: Binding<T[]>, label: string, change: (items: T[]) => T[]): void {
  list.set((items) => lean(list.field, change(items) as Json) as T[], label);
}
