// The fields that name objects and components, and how to point them elsewhere.
import { type JsonObject, own, withKey } from '../../base/json';
import { rooted } from '../../base/paths';
import { componentAddress, splitAddress } from '../model/ids';
import { mapRecordValues, type Place } from '../model/references';
import type { Rename } from '../model/renaming';
import type { ComponentRecord, ObjectRecord } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { mapRecords } from '../schema/field-walk';
import type { Field, Fields } from '../schema/fields';

/** Maps one record of stored values. `place.object` is the id of the object that they belong to, if any. */
export type TargetMapper = (fields: Fields, record: JsonObject, place: Place) => JsonObject;

const isUrl = (field: Field): boolean => field.kind === 'string' && field.scriptType === 'url';

export const namesObject = (field: Field): boolean =>
  field.kind === 'object' || (field.kind === 'string' && field.objectId !== undefined) || isUrl(field);

const textOf = (record: JsonObject, name: string | undefined): string => {
  const value = own(record, name ?? '');
  return typeof value === 'string' ? value : '';
};

/** What one field of a record names. */
export interface Target {
  /** An id with no leading slash, and with `#component` if one is named. An object that is left out is the owner. */
  path: string;
  isOwner: boolean;
  /** The record, with the field and its component pointed at another path. */
  pointedAt(path: string): JsonObject;
}

/** Undefined when the field names nothing, or something in another scene. */
export function targetOf(fields: Fields, record: JsonObject, name: string, owner = ''): Target | undefined {
  const field = fields[name];
  if (!namesObject(field)) return undefined;
  const written = textOf(record, name);
  const componentField = Object.keys(fields).find((other) => Reflect.get(fields[other], 'componentOf') === name);
  const [object, fragment] = isUrl(field)
    ? splitAddress(written)
    : [written, textOf(record, componentField) || undefined];
  const isOwner = object === '' || (isUrl(field) && object === '.');
  if (isUrl(field) && object.includes(':')) return undefined;
  // Only a record that can name a component means its owner by leaving the object out.
  if (isOwner && (owner === '' || (isUrl(field) ? !fragment : componentField === undefined))) return undefined;
  const scope = field.kind === 'string' && field.objectId === 'inside' ? `${owner}/` : '';
  const slash = object.startsWith('/') ? '/' : '';
  const id = isOwner ? owner : scope + object.slice(slash.length);
  return {
    path: fragment ? componentAddress(id, fragment) : id,
    isOwner,
    pointedAt(path) {
      const [newId, component] = splitAddress(path);
      const newObject =
        newId === id ? object : slash + newId.slice(scope && newId.startsWith(scope) ? scope.length : 0);
      if (isUrl(field)) return { ...record, [name]: component ? componentAddress(newObject, component) : newObject };
      const pointed = newObject === object ? record : withKey(record, name, newObject, Object.keys(fields));
      return componentField && component ? { ...pointed, [componentField]: component } : pointed;
    },
  };
}

/** Points every field at the new id of what it names. */
export function renamingTargets(rename: Rename): TargetMapper {
  return (fields, stored, { object: owner = '' }) =>
    Object.keys(fields).reduce((record, name) => {
      const target = targetOf(fields, record, name, owner);
      let renamed = target && rename(target.path);
      if (!target || renamed === undefined) return record;
      // What is given from the owner stays right when the owner itself is renamed.
      const renamedOwner =
        target.isOwner || Reflect.get(fields[name], 'objectId') === 'inside' ? rename(owner) : undefined;
      if (renamedOwner !== undefined && renamed.startsWith(renamedOwner))
        renamed = owner + renamed.slice(renamedOwner.length);
      return renamed === target.path ? record : target.pointedAt(renamed);
    }, stored);
}

export const mapTargets = (fields: Fields, values: JsonObject, place: Place, map: TargetMapper): JsonObject =>
  mapRecords(fields, values, (inner, record) => map(inner, record, place));

/** The values of the data file that a component takes them from, if it has one. */
export function sharedValuesOf(
  { files }: ProjectReader,
  component: ComponentRecord | undefined,
): JsonObject | undefined {
  const file = files.get(rooted(component?.file ?? ''));
  return file?.kind === 'data' ? file.values : undefined;
}

/**
 * Maps all that a record names. Where a value from a shared component file must change, the component gets its own
 * copy of that value, unless the file is among `rewrittenFiles`.
 */
export function mapRecordTargets(
  project: ProjectReader,
  path: string,
  record: ObjectRecord,
  map: TargetMapper,
  rewrittenFiles: { has(path: string): boolean } = new Set(),
): ObjectRecord {
  return mapRecordValues(project, path, record, (values, { fields, place, component }) => {
    let result = mapTargets(fields, values, place, map);
    const shared = rewrittenFiles.has(rooted(component?.file ?? '')) ? undefined : sharedValuesOf(project, component);
    for (const [name, value] of shared ? Object.entries(mapTargets(fields, shared, place, map)) : [])
      if (value !== shared?.[name] && !Object.hasOwn(values, name))
        result = withKey(result, name, value, Object.keys(fields));
    return result;
  });
}
