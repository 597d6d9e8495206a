import type { JsonObject } from '../../base/json';
import { holdsField, mapRecords } from './field-walk';
import type { Field, Fields } from './fields';

const isNewer = ({ format }: Field): boolean => format !== undefined;
const known = new WeakMap<Fields, string[]>();

/** The names of the fields that have a `format`, or hold a field that has. */
export function newerFieldsOf(fields: Fields | undefined): string[] {
  if (!fields) return [];
  const names =
    known.get(fields) ??
    Object.keys(fields).filter((name) => isNewer(fields[name]) || holdsField(fields[name], isNewer));
  known.set(fields, names);
  return names;
}

/** The oldest format that can hold these stored values. */
export function formatOfValues(fields: Fields | undefined, values: JsonObject): number {
  let format = 1;
  if (!fields || !newerFieldsOf(fields).some((name) => values[name] !== undefined)) return format;
  mapRecords(fields, values, (inner, record) => {
    for (const name of Object.keys(record)) format = Math.max(format, inner[name]?.format ?? 1);
    return record;
  });
  return format;
}
