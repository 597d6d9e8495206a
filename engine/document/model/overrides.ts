import { type JsonObject, own, withKey } from '../../base/json';
import { hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import { mapReferences } from '../schema/field-values';
import type { Fields } from '../schema/fields';
import { ADD } from './added-components';
import type { Expansion, ResolvedComponent, ResolvedObject } from './expansion';
import { componentAddress, innerAddress } from './ids';
import type { ObjectRecord, Overrides } from './scene';
import type { ProjectReader } from './transaction';

/** The record with these values as its whole override of one address. Empty values remove the override. */
export function withOverride(record: ObjectRecord, address: string, values: JsonObject): ObjectRecord {
  const existing = record.overrides ?? {};
  const order = [...Object.keys(existing), address].sort();
  const overrides = withKey(existing, address, Object.keys(values).length > 0 ? values : undefined, order);
  return { ...record, overrides: Object.keys(overrides).length > 0 ? (overrides as Overrides) : undefined };
}

/** Where the overrides of `record` address a component of one of the objects in its expansion. */
export const overrideAddress = (record: ObjectRecord, object: ResolvedObject, key: string): string =>
  innerAddress(record.key, componentAddress(object.address, key));

/** The record with an edit to what it stores for one of the components in its expansion: its values, or an override. */
export function withComponentEdit(
  record: ObjectRecord,
  object: ResolvedObject,
  { key, isOwn }: ResolvedComponent,
  edit: (stored: JsonObject) => JsonObject,
): ObjectRecord {
  if (isOwn && !object.scope) {
    const components = record.components.map((each) =>
      each.key === key ? { ...each, values: edit(each.values) } : each,
    );
    return { ...record, components };
  }
  const address = overrideAddress(record, object, key);
  const { [ADD]: added, ...stored } = own(record.overrides, address) ?? {};
  return withOverride(record, address, { ...(added !== undefined && { [ADD]: added }), ...edit(stored) });
}

/** Resolved values as the expanded scene's own file would write them: its flat ids lose their leading slash. */
export function asStored(fields: Fields, resolved: JsonObject): JsonObject {
  return mapReferences(fields, resolved, ({ kind, target }) => (kind === 'object' ? target.slice(1) : target));
}

/** Whether an override or an `under` in any file may mean this address of `path`. It errs toward yes. */
export function isAddressed({ files }: ProjectReader, path: string, address: string): boolean {
  if (hasSuffix(path, [SCENE_SUFFIX])) return false;
  const passesThrough = (written: string): boolean =>
    ['/', '#'].some((end) => `/${written}/`.includes(`/${address}${end}`));
  for (const file of files.values()) {
    for (const { under = '', overrides = {} } of file.kind === 'scene' ? file.scene.descendants() : [])
      if ([under, ...Object.keys(overrides)].some(passesThrough)) return true;
  }
  return false;
}

/** The addresses that an instance overrides and its prefab does not have. */
export function orphanedAddresses({ objects }: Expansion): string[] {
  const [instance] = objects;
  const known = new Set<string>();
  for (const { address, components, removed = [] } of objects) {
    const inner = innerAddress(instance.address, address);
    if (inner !== '') known.add(inner);
    for (const { key, isOwn } of [...components, ...removed]) if (inner !== '' || !isOwn) known.add(`${inner}#${key}`);
  }
  return Object.keys(instance.record.overrides ?? {}).filter((address) => !known.has(address));
}
