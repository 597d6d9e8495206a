import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { type Field, type Fields, type FieldTarget, fieldFor } from './fields';

/** Gets one record's fields and stored values, and returns those values or a changed copy. */
export type RecordMapper = (fields: Fields, record: JsonObject) => JsonObject;

function mapValue(given: Field, value: Json, map: RecordMapper): Json {
  const field = fieldFor(given, value);
  if (field.kind === 'record') return isJsonObject(value) ? mapRecords(field.fields, value, map) : value;
  if (field.kind !== 'list' || !isJsonArray(value)) return value;
  const fields = { item: field.item };
  // An item that is no record is handed over as the only field of one.
  const items = value.map((item) =>
    field.item.kind === 'record'
      ? mapValue(field.item, item, map)
      : (mapRecords(fields, { item }, map).item ?? field.item.default),
  );
  return items.every((item, i) => item === value[i]) ? value : items;
}

/** Maps `values` and every record inside them. It returns `values` itself when nothing changed. */
export function mapRecords(fields: Fields, values: JsonObject, map: RecordMapper): JsonObject {
  let result = values;
  for (const [name, value] of Object.entries(values)) {
    const field = own(fields, name);
    const mapped = field && value !== undefined ? mapValue(field, value, map) : value;
    if (mapped !== value) result = { ...result, [name]: mapped };
  }
  return map(fields, result);
}

/** Whether the field, or any field inside it, passes the test. */
export function holdsField(field: Field, test: (field: Field) => boolean): boolean {
  if (test(field)) return true;
  if (field.kind === 'list') return holdsField(field.item, test);
  return field.kind === 'record' && Object.values(field.fields).some((inner) => holdsField(inner, test));
}

/** For `StandIn.target`, in a record that has the fields `object`, `component` and `field`. */
export const targetNamedBy = ({ object = '', component = '', field = '' }: JsonObject): FieldTarget => ({
  object: String(object),
  component: String(component),
  field: String(field),
});

/** For `NameSet.namesIn`: the names in a list of strings, or of records that each have theirs under `key`. */
export function namesInList(list: Field, stored: Json | undefined, key = ''): Map<string, string> {
  const item = list.kind === 'list' ? list.item : list;
  const fallback = item.kind === 'record' ? item.fields[key].default : undefined;
  const items = stored ?? list.default;
  const names = (isJsonArray(items) ? items : []).map((each) => (isJsonObject(each) ? (each[key] ?? fallback) : each));
  return new Map(names.flatMap((name, i) => (typeof name === 'string' ? [[String(i), name]] : [])));
}

/** For `NameSet.isNameAfter`: the string is the second argument of one of these functions, in either language. */
export function secondArgumentOf(functions: string): (source: string) => boolean {
  const call = `\\b(?:${functions})\\s*\\((?:[^(),]|\\([^()]*\\))*,\\s*(?:hash\\s*\\(\\s*)?$`;
  return (source) => new RegExp(call, 'i').test(source.slice(-400));
}
