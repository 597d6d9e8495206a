import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { hasSuffix, PREFAB_SUFFIX, rooted, stemOf } from '../../base/paths';
import { follow } from '../follow/follow';
import { namesObject, sharedValuesOf, targetOf } from '../follow/object-fields';
import { overridesOf } from '../model/added-components';
import { poseOf } from '../model/expansion';
import { componentAddress, freeName, innerAddress, splitAddress, splitFirst } from '../model/ids';
import { prefabIn, takenNames } from '../model/prefab-contents';
import { mapRecordValues } from '../model/references';
import { type ObjectRecord, type Overrides, Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { mapRecords } from '../schema/field-walk';
import type { Field } from '../schema/fields';
import type { CommandOf } from './command';
import { requireFreePath } from './files';
import { removeObject } from './objects';
import { reparent } from './reparent';
import { findTarget, findTopmost, refuseBadNesting } from './targets';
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

/** The object itself becomes the instance, so it keeps its id, and its components keep their addresses. */
function makeRootPrefab(transaction: Transaction, path: string, top: ObjectRecord, prefab: string): void {
  const children = [...transaction.scene(path).descendants(top.key)];
  const inside = new Set([top, ...children].map(({ id }) => id));
  const [[root, ofRoot], ...rest] = [top, ...children].map((record) =>
    splitOutsideReferences(transaction, path, record, inside),
  );
  const { rotation, scale, ...placed } = top.values;
  const values = { isRoot: true, ...(rotation !== undefined && { rotation }), ...(scale !== undefined && { scale }) };
  const records = [{ ...root, parent: null, under: undefined, values }, ...rest.map(([record]) => record)];
  for (const { key } of children.toReversed()) transaction.removeObject(path, key);
  transaction.putFile(prefab, { kind: 'scene', scene: new Scene(records) });

  const overrides = overridesOf([
    ...ofRoot.map(([address, lifted]) => [innerAddress(top.key, address), lifted] as const),
    ...rest.flatMap(([, lifted]) => lifted),
  ]);
  const instance = { ...top, values: { prefab, ...placed }, components: [], overrides };
  refuseBadNesting(transaction, path, instance);
  transaction.putObject(path, instance);
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map(children.map(({ id }) => [id, `${top.id}/${id}`])),
    addresses: new Map(children.map(({ key }) => [key, `${top.key}/${key}`])),
  });
  transaction.created.push(top.key);
}

/**
 * Moves objects into a new prefab file, and puts an instance where the first of them was. Nothing moves in the world.
 * With `asRoot`, one object that is no instance itself becomes the prefab's root.
 */
export function makePrefab(transaction: Transaction, command: CommandOf<'makePrefab'>, path: string): void {
  const scene = transaction.scene(path);
  const prefab = rooted(command.prefab);
  const roots = findTopmost(transaction, path, command.objects);
  if (roots.length === 0) throw new Error('Name at least one object to make the prefab from.');
  if (!hasSuffix(prefab, [PREFAB_SUFFIX])) throw new Error(`A prefab's name must end in ${PREFAB_SUFFIX}.`);
  requireFreePath(transaction, prefab);

  const [first] = roots;
  if (command.asRoot && roots.length === 1 && first.values.prefab === undefined) {
    makeRootPrefab(transaction, path, first, prefab);
    return;
  }
  const isTaken = takenNames(transaction, path, scene);
  const holder = freeName('holder', isTaken);
  transaction.putObject(
    path,
    { key: holder, id: holder, parent: first.parent, under: first.under, values: {}, components: [] },
    scene.indexOf(first),
  );
  editField(
    transaction,
    {
      op: 'set',
      object: holder,
      field: 'position',
      value: poseOf(findTarget(transaction, path, first.id).object.values).position,
    },
    path,
  );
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

/** An instance keeps its overrides and what hangs in it. Any other object loses its components and its children. */
export function replaceWithPrefab(
  transaction: Transaction,
  command: CommandOf<'replaceWithPrefab'>,
  path: string,
): void {
  const scene = transaction.scene(path);
  const prefab = rooted(command.prefab);
  if (!hasSuffix(prefab, [PREFAB_SUFFIX])) throw new Error(`A prefab's name must end in ${PREFAB_SUFFIX}.`);
  transaction.scene(prefab);
  for (const record of findTopmost(transaction, path, command.objects)) {
    if (prefabIn(record.values) === undefined) {
      for (const { key } of [...scene.descendants(record.key)].reverse()) transaction.removeObject(path, key);
      transaction.putObject(path, { ...record, components: [], overrides: undefined });
    }
    editField(transaction, { op: 'set', object: record.id, field: 'prefab', value: prefab }, path);
    transaction.created.push(record.key);
  }
}
