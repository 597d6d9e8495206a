import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { analysisOf } from '../model/text-analysis';
import type { ProjectReader } from '../model/transaction';
import type { Field, Fields } from '../schema/fields';

const known = new WeakMap<JsonObject, Set<string>>();

/** The names that a text file defines, such as the keys of a table. Undefined if there is no such file, or it cannot be read. */
export function keysOf(project: ProjectReader, path: string): ReadonlySet<string> | undefined {
  const { values } = analysisOf(project, path);
  const [set] = project.registry.fileType(path)?.names ?? [];
  if (values && set && !known.has(values)) known.set(values, new Set(set.namesIn(values).values()));
  return values && known.get(values);
}

/** The values that should be keys of a table, and are not. Each table that is looked at is added to `read`. */
export function strayKeys(project: ProjectReader, fields: Fields, values: JsonObject, read: Set<string>): Finding[] {
  const inRecord = (inner: Fields, record: JsonObject, prefix: string): Finding[] =>
    Object.entries(record).flatMap(([name, value]) => inValue(own(inner, name), value, prefix + name));
  function inValue(field: Field | undefined, value: Json | undefined, place: string): Finding[] {
    if (field?.kind === 'record' && isJsonObject(value)) return inRecord(field.fields, value, `${place}.`);
    if (field?.kind === 'list' && isJsonArray(value))
      return value.flatMap((item, i) => inValue(field.item, item, `${place}[${i}]`));
    if (field?.kind !== 'string' || !field.keyOf || typeof value !== 'string' || value === '') return [];
    read.add(field.keyOf);
    const keys = keysOf(project, field.keyOf);
    if (keys?.has(value)) return [];
    const fault = keys
      ? `which is no key of ${field.keyOf}.${didYouMean(value, [...keys]) || ' Choose another, or add that row.'}`
      : `but ${field.keyOf} is no data table. Mend the table, or its path in the script.`;
    return [{ severity: 'warning', field: place, message: `${place} is "${value}", ${fault}` }];
  }
  return inRecord(fields, values, '');
}
