import { isJsonArray, isJsonObject, type Json, type JsonObject, own, withKey } from '../../base/json';
import { hasSuffix, PREFAB_SUFFIX, rooted, stemOf } from '../../base/paths';
import { follow } from '../follow/follow';
import { namesObject, sharedValuesOf, targetOf } from '../follow/object-fields';
import { expandObject, poseOf } from '../model/expansion';
import { componentAddress, freeName, splitAddress, splitFirst } from '../model/ids';
import { orphanedAddresses } from '../model/overrides';
import { mapRecordValues } from '../model/references';
import { type ObjectRecord, type Overrides, Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { mapRecords } from '../schema/field-walk';
import type { Field } from '../schema/fields';
import type { CommandOf } from './command';
import { requireFreePath } from './files';
import { type CopyName, insertCopies, removeObject } from './objects';
import { reparent } from './reparent';
import { findRecord, findTopmost, refuseBadNesting } from './targets';
import { editField } from './values';

const orNothing = (overrides: Overrides): Overrides | undefined =>
  Object.keys(overrides).length > 0 ? overrides : undefined;

/** The value without what names an outside object: a list loses those items, and a plain field is emptied. */
function withoutOutside(field: Field, value: Json, namesOutside: (field: Field, value: Json) => boolean): Json {
  if (!namesOutside(field, value)) return value;
  if (field.kind === 'record' && isJsonObject(value)) {
    const entries = Object.entries(value).map(([name, part = null]) => {
      const inner = own(field.fields, name);
      return [name, inner ? withoutOutside(inner, part, namesOutside) : part];
    });
    return Object.fromEntries(entries);
  }
  if (field.kind !== 'list' || !isJsonArray(value)) return '';
  const { item } = field;
  const isLeaf = item.kind !== 'record' || Object.values(item.fields).some((inner) => inner.kind === 'object');
  return isLeaf
    ? value.filter((each) => !namesOutside(item, each))
    : value.map((each) => withoutOutside(item, each, namesOutside));
}

/** Takes out of a record all that names an object outside the prefab, and gives the whole of those fields as overrides. */
function splitOutsideReferences(
  transaction: Transaction,
  path: string,
  record: ObjectRecord,
  inside: Set<string>,
): [ObjectRecord, [string, JsonObject][]] {
  const lifted: [string, JsonObject][] = [];
  const split = mapRecordValues(transaction, path, record, (values, { fields, component, address, place }) => {
    const namesOutside = (field: Field, value: Json): boolean => {
      let isFound = false;
      mapRecords({ field }, { field: value }, (fields, stored) => {
        for (const name of Object.keys(fields)) {
          const [id] = splitAddress(targetOf(fields, stored, name, place.object)?.path ?? record.id);
          // An id from the top of the scene would be right in this one instance alone.
          isFound ||=
            !inside.has(splitFirst(id)[0]) || (namesObject(fields[name]) && String(stored[name]).startsWith('/'));
        }
        return stored;
      });
      return isFound;
    };
    const shared = sharedValuesOf(transaction, component) ?? {};
    const outside = Object.entries({ ...shared, ...values }).filter(
      ([name, value = null]) => Object.hasOwn(fields, name) && namesOutside(fields[name], value),
    );
    if (outside.length === 0) return values;
    lifted.push([address ?? componentAddress(record.key, component?.key ?? ''), Object.fromEntries(outside)]);
    return outside.reduce(
      (rest, [name, value = null]) =>
        editValues(fields, rest, shared, [name], withoutOutside(fields[name], value, namesOutside)),
      values,
    );
  });
  const overrides = Object.entries(split.overrides ?? {}).filter(([, values]) => Object.keys(values).length > 0);
  return [{ ...split, overrides: orNothing(Object.fromEntries(overrides)) }, lifted];
}

/** Moves objects into a new prefab file, and puts an instance where the first of them was. Nothing moves in the world. */
export function makePrefab(transaction: Transaction, command: CommandOf<'makePrefab'>, path: string): void {
  const scene = transaction.scene(path);
  const prefab = rooted(command.prefab);
  const roots = findTopmost(transaction, path, command.objects);
  if (roots.length === 0) throw new Error('Name at least one object to make the prefab from.');
  if (!hasSuffix(prefab, [PREFAB_SUFFIX])) throw new Error(`A prefab's name must end in ${PREFAB_SUFFIX}.`);
  requireFreePath(transaction, prefab);

  const [first] = roots;
  const isTaken = (name: string): boolean => !!scene.byId(name) || !!scene.get(name);
  const holder = freeName('holder', isTaken);
  transaction.putObject(
    path,
    { key: holder, id: holder, parent: first.parent, under: first.under, values: {}, components: [] },
    scene.indexOf(first),
  );
  editField(transaction, { op: 'set', object: holder, field: 'position', value: poseOf(first.values).position }, path);
  for (const { id } of roots) reparent(transaction, { op: 'reparent', object: id, parent: holder }, path);

  const contents = [...scene.descendants(holder)];
  const inside = new Set(contents.map(({ id }) => id));
  const split = contents.map((record) => splitOutsideReferences(transaction, path, record, inside));
  const records = split.map(([record]) => (record.parent === holder ? { ...record, parent: null } : record));
  const placed = scene.get(holder) as ObjectRecord;
  const index = scene.indexOf(placed);
  removeObject(transaction, { op: 'removeObject', object: holder }, path);
  transaction.putFile(prefab, { kind: 'scene', scene: new Scene(records) });

  const id = freeName(stemOf(prefab).replaceAll('#', '-'), isTaken);
  const instance = {
    ...placed,
    key: id,
    id,
    values: { prefab, ...placed.values },
    overrides: orNothing(Object.fromEntries(split.flatMap(([, lifted]) => lifted))),
  };
  refuseBadNesting(transaction, path, instance);
  transaction.putObject(path, instance, index);
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map(contents.map((record) => [record.id, `${id}/${record.id}`])),
    addresses: new Map(contents.map(({ key }) => [key, `${id}/${key}`])),
  });
  transaction.created.push(id);
}

/** The overrides that reach through one object of a prefab, by their address within that object's own prefab. */
function overridesThrough(overrides: Overrides | undefined, key: string): [string, JsonObject][] {
  return Object.entries(overrides ?? {}).flatMap(([address, values]) =>
    address.startsWith(`${key}/`) ? [[address.slice(key.length + 1), values]] : [],
  );
}

/** Replaces an instance's prefab with copies of its objects, overrides included. Prefabs within it stay instances. */
export function unpack(transaction: Transaction, command: CommandOf<'unpack'>, path: string): void {
  const scene = transaction.scene(path);
  const instance = findRecord(transaction, path, command.object);
  const { prefab } = instance.values;
  if (typeof prefab !== 'string' || prefab === '') throw new Error(`"${instance.id}" is not an instance of a prefab.`);
  const contents = [...transaction.scene(rooted(prefab)).descendants()];
  const added = scene.childrenOf(instance.key).map((key) => scene.get(key) as ObjectRecord);

  const orphans = orphanedAddresses(expandObject(transaction, path, instance));
  if (orphans.length > 0) {
    const list = orphans.map((address) => `"${address}"`).join(', ');
    const message = `"${instance.id}" had overrides of ${list}, which its prefab no longer has. Unpacking has dropped them, and Undo brings them back.`;
    transaction.warnings.push({ severity: 'warning', file: path, object: instance.id, message });
  }

  let index = 0;
  const createdBefore = transaction.created.length;
  // What is given from an object's own place is followed below, together with such overrides.
  const copies = insertCopies(
    transaction,
    path,
    contents,
    () => ({ parent: instance.key, under: undefined, index: index++ }),
    ({ kind }) => kind === 'object',
  );
  const nameOf = ({ key }: ObjectRecord): CopyName => copies.get(key) as CopyName;
  transaction.created.splice(createdBefore, Infinity, instance.key);
  // Overrides go on after the copying, since the ids that they name are already the scene's.
  for (const original of contents) {
    const copy = scene.get(nameOf(original).key) as ObjectRecord;
    const components = copy.components.map((component) => ({
      ...component,
      values: { ...component.values, ...own(instance.overrides, componentAddress(original.key, component.key)) },
    }));
    const nested = overridesThrough(instance.overrides, original.key).map(([address, values]) => [
      address,
      { ...own(copy.overrides, address), ...values },
    ]);
    const overrides = orNothing({ ...copy.overrides, ...Object.fromEntries(nested) });
    transaction.putObject(path, {
      ...copy,
      values: { ...copy.values, ...own(instance.overrides, original.key) },
      components,
      overrides,
    });
  }
  for (const child of added.filter(({ under }) => under !== undefined)) {
    const [key, under] = splitFirst(child.under as string);
    const parent = copies.get(key)?.key;
    transaction.putObject(path, {
      ...child,
      parent: parent ?? instance.key,
      under: parent === undefined ? undefined : under,
    });
  }
  transaction.putObject(path, {
    ...instance,
    values: withKey(instance.values, 'prefab', undefined),
    overrides: undefined,
  });
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map(contents.map((original) => [`${instance.id}/${original.id}`, nameOf(original).id])),
    addresses: new Map(contents.map((original) => [`${instance.key}/${original.key}`, nameOf(original).key])),
  });
}
