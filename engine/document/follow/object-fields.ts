// The fields that name objects and components, and how to point them elsewhere.

import { type JsonObject, own, withKey } from '../../base/json';
import { hasSuffix, PREFAB_SUFFIX, rooted } from '../../base/paths';
import { componentAddress, splitAddress } from '../model/ids';
import { isUrl } from '../model/layers';
import { mapRecordValues, type Place } from '../model/references';
import type { Rename } from '../model/renaming';
import type { ComponentRecord, ObjectRecord } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { mapRecords } from '../schema/field-walk';
import type { Field, Fields } from '../schema/fields';

/** Maps one record of stored values. `place.object` is the id of the object that they belong to, if any. */
export type TargetMapper = (fields: Fields, record: JsonObject, place: Place) => JsonObject;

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
  /** The record with the field and its component pointed at `path` from `owner`, or undefined if they cannot say that. */
  pointedAt(path: string, owner: string, isInScene: boolean): JsonObject | undefined;
}

/** What a relative id in the field is appended to. A script's address starts from the prefab instance that it runs in. */
function baseOf(field: Field, owner: string): string {
  if (isUrl(field)) return owner.slice(0, owner.lastIndexOf('/') + 1);
  return field.kind === 'string' && field.objectId === 'inside' ? `${owner}/` : '';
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
  const isAbsolute = object.startsWith('/');
  const id = isOwner ? owner : isAbsolute ? object.slice(1) : baseOf(field, owner) + object;

  const spell = (newId: string, newOwner: string, isInScene: boolean): string | undefined => {
    const base = baseOf(field, newOwner);
    if (isOwner && newId === newOwner) return object;
    if (!isAbsolute && newId.startsWith(base)) return newId.slice(base.length);
    // A prefab does not know where its instances are, so only a scene can give an address from the top.
    return isAbsolute || (isUrl(field) && isInScene) ? `/${newId}` : undefined;
  };
  return {
    path: fragment ? componentAddress(id, fragment) : id,
    pointedAt(path, newOwner, isInScene) {
      const [newId, component] = splitAddress(path);
      const newObject = spell(newId, newOwner, isInScene);
      if (newObject === undefined) return undefined;
      if (newObject === object && component === fragment) return record;
      if (isUrl(field)) return { ...record, [name]: component ? componentAddress(newObject, component) : newObject };
      const pointed = newObject === object ? record : withKey(record, name, newObject, Object.keys(fields));
      return componentField && component ? { ...pointed, [componentField]: component } : pointed;
    },
  };
}

export interface RenamingOptions {
  /** Gives a new id its old form. It is for records that already belong to the renamed objects. */
  back?: Rename;
  /** The fields to change. By default, all that name objects. */
  concerns?(field: Field): boolean;
  /** Hears of a field that cannot name its object any more, and is left as it is. */
  refuse?(place: Place, written: string): void;
}

/** Points every field at the new id of what it names. */
export function renamingTargets(
  rename: Rename,
  { back, concerns = namesObject, refuse }: RenamingOptions = {},
): TargetMapper {
  return (fields, stored, place) =>
    Object.keys(fields).reduce((record, name) => {
      if (!concerns(fields[name])) return record;
      const { object: owner = '', file } = place;
      const [oldOwner, newOwner] = back ? [back(owner) ?? owner, owner] : [owner, rename(owner) ?? owner];
      const target = targetOf(fields, record, name, oldOwner);
      const pointed = target?.pointedAt(
        rename(target.path) ?? target.path,
        newOwner,
        !hasSuffix(file, [PREFAB_SUFFIX]),
      );
      if (target && !pointed) refuse?.({ ...place, field: name }, textOf(record, name));
      return pointed ?? record;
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
