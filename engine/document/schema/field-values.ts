import { joinFieldPath } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { rooted } from '../../base/paths';
import { type DataOf, type Field, type Fields, fieldFor } from './fields';

/** A stored value with every omission filled in. One of the wrong shape comes back as it is. */
export function completeValue(field: Field, stored: Json | undefined): Json {
  const value = stored === undefined ? field.default : stored;
  if (field.kind === 'record' && isJsonObject(value)) return completeValues(field.fields, value);
  if (!isJsonArray(value)) return value;
  if (field.kind === 'list') return value.map((item) => completeValue(field.item, item));
  if (field.kind === 'color' && value.length === 3) return [...value, 1];
  if (field.kind === 'vector' && value.length === 2) return [...value, ...(field.default as number[]).slice(2)];
  return value;
}

export function completeValues(fields: Fields, values: JsonObject): JsonObject {
  const complete: Record<string, Json> = {};
  for (const name in fields) complete[name] = completeValue(fields[name], own(values, name));
  return complete;
}

/** Turns an object's id into its entity. */
export type EntityLookup = (id: string) => number;

function copyJson(value: Json | undefined): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isJsonArray(value)) return value.map(copyJson);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = copyJson(value[key]);
  return copy;
}

/** A valid stored value as a running world holds it. It shares nothing with its source. */
export function liveValue(given: Field, stored: Json | undefined, entityOf: EntityLookup): unknown {
  const value = stored === undefined ? given.default : stored;
  const field = fieldFor(given, value);
  switch (field.kind) {
    case 'record':
      return liveData(field.fields, value as JsonObject, entityOf);
    case 'list':
      return (value as Json[]).map((item) => liveValue(field.item, item, entityOf));
    case 'object':
      return value === '' ? -1 : entityOf(value as string);
    case 'asset':
      return rooted(value as string);
    case 'choice':
      return field.numbered ? field.options.indexOf(value as string) : value;
    default:
      return copyJson(completeValue(field, value));
  }
}

/** The live defaults of a set of fields, and the names of those that every copy needs its own of. */
interface Defaults {
  template: JsonObject;
  /** Lists with no list or record in them. */
  flat: string[];
  nested: string[];
}

const defaults = new WeakMap<Fields, Defaults>();

function defaultsOf(fields: Fields): Defaults {
  const names = Object.keys(fields);
  const template = Object.fromEntries(
    names.map((name) => [name, liveValue(fields[name], undefined, () => -1) as Json]),
  );
  const isFlat = (value: Json): boolean => isJsonArray(value) && value.every((item) => typeof item !== 'object');
  const flat = names.filter((name) => isFlat(template[name]));
  const nested = names.filter((name) => typeof template[name] === 'object' && !flat.includes(name));
  defaults.set(fields, { template, flat, nested });
  return { template, flat, nested };
}

export function liveData<F extends Fields>(
  fields: F,
  values: JsonObject,
  entityOf: EntityLookup = () => -1,
): DataOf<F> {
  const { template, flat, nested } = defaults.get(fields) ?? defaultsOf(fields);
  // Adding many names one by one would make a slow hash table of it.
  const data: Record<string, unknown> = { ...template };
  for (const name of flat) data[name] = (template[name] as Json[]).slice();
  for (const name of nested) data[name] = copyJson(template[name]);
  for (const name in values)
    if (Object.hasOwn(fields, name)) data[name] = liveValue(fields[name], values[name], entityOf);
  return data as DataOf<F>;
}

export interface Reference {
  kind: 'asset' | 'object';
  /** A project path, or an object's id. */
  target: string;
  field: string;
}

const REFERRING_KINDS = new Set<Field['kind']>(['asset', 'object', 'record', 'list', 'custom']);

const canRefer = (field: Field): boolean =>
  field.kind === 'string' ? field.mapPaths !== undefined : REFERRING_KINDS.has(field.kind);

type ReferenceMapper = (reference: Reference) => string;

function mapValue(given: Field, value: Json, path: string, map: ReferenceMapper): Json {
  const field = fieldFor(given, value);
  if (field.kind === 'asset' || field.kind === 'object') {
    return typeof value === 'string' && value !== '' ? map({ kind: field.kind, target: value, field: path }) : value;
  }
  if (field.kind === 'string' && field.mapPaths && typeof value === 'string')
    return field.mapPaths(value, (target) => map({ kind: 'asset', target, field: path }));
  if (field.kind === 'record' && isJsonObject(value)) return mapReferences(field.fields, value, map, path);
  if (field.kind !== 'list' || !isJsonArray(value)) return value;
  const items = value.map((item, i) => mapValue(field.item, item, joinFieldPath(path, i), map));
  return items.every((item, i) => item === value[i]) ? value : items;
}

/** Rewrites every reference to a file or an object. Returns `values` itself when none changed. */
export function mapReferences(fields: Fields, values: JsonObject, map: ReferenceMapper, parentPath = ''): JsonObject {
  let result = values;
  for (const name of Object.keys(values)) {
    const field = own(fields, name);
    const value = values[name];
    if (!field || value === undefined || !canRefer(field)) continue;
    const mapped = mapValue(field, value, joinFieldPath(parentPath, name), map);
    if (mapped !== value) result = { ...result, [name]: mapped };
  }
  return result;
}

export function referencesIn(fields: Fields, values: JsonObject): Reference[] {
  const references: Reference[] = [];
  mapReferences(fields, values, (reference) => {
    references.push(reference.kind === 'asset' ? { ...reference, target: rooted(reference.target) } : reference);
    return reference.target;
  });
  return references;
}
