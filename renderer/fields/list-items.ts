import { isJsonObject, type Json } from '@diorama/engine/base/json';
import { freeName } from '@diorama/engine/document/model/ids';
import type { Field } from '@diorama/engine/document/schema/fields';

/** A new or copied item of a list, with a name that none of `items` has. An item that has no name stays as it is. */
export function withFreeName(field: Field, item: Json, items: readonly Json[]): Json {
  const free = (wanted: Json, taken: readonly (Json | undefined)[]): Json =>
    typeof wanted === 'string' && wanted !== '' ? freeName(wanted, (name) => taken.includes(name)) : wanted;
  if (field.kind === 'string') return free(item, items);
  if (field.kind !== 'record' || !isJsonObject(item)) return item;
  const key = ['id', 'name'].find((each) => field.fields[each]?.kind === 'string');
  if (key === undefined) return item;
  const nameOf = (each: Json): Json => (isJsonObject(each) ? each[key] : undefined) ?? field.fields[key].default;
  const name = free(nameOf(item), items.map(nameOf));
  return name === nameOf(item) ? item : { ...item, [key]: name };
}
