import { type JsonObject, own, withKey } from '../../base/json';
import { hasSuffix, PREFAB_SUFFIX, rooted, stemOf } from '../../base/paths';
import { poseOf, typeOfRecord } from '../model/expansion';
import { componentAddress, freeName, splitFirst } from '../model/ids';
import { mapRecordReferences, objectRetarget, renamingFirst } from '../model/references';
import { type ObjectRecord, type Overrides, Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { referencesIn } from '../schema/field-values';
import type { CommandOf } from './command';
import { requireFreePath } from './files';
import { followIds } from './follow';
import { insertCopies, removeObject } from './objects';
import { reparent } from './reparent';
import { findRecord, findTopmost, refuseBadNesting } from './targets';
import { editField } from './values';

const orNothing = (overrides: Overrides): Overrides | undefined =>
  Object.keys(overrides).length > 0 ? overrides : undefined;

/** Takes out of a record every field that names an object outside the prefab, and gives those as overrides. */
function splitOutsideReferences(
  transaction: Transaction,
  path: string,
  record: ObjectRecord,
  inside: Set<string>,
): [ObjectRecord, [string, JsonObject][]] {
  const isOutside = (target: string): boolean => !inside.has(splitFirst(target)[0]);
  const lifted: [string, JsonObject][] = [];
  const lift = (address: string, values: JsonObject, names: string[]): JsonObject => {
    if (names.length > 0) lifted.push([address, Object.fromEntries(names.map((name) => [name, values[name]]))]);
    return names.reduce((rest, name) => withKey(rest, name, undefined), values);
  };
  const components = record.components.map((component) => {
    const fields = typeOfRecord(transaction, component)?.fields ?? {};
    const pointsOutside = (name: string): boolean =>
      referencesIn(fields, { [name]: component.values[name] }).some(
        ({ kind, target }) => kind === 'object' && isOutside(target),
      );
    return {
      ...component,
      values: lift(
        componentAddress(record.key, component.key),
        component.values,
        Object.keys(component.values).filter(pointsOutside),
      ),
    };
  });
  const overrides = Object.entries(record.overrides ?? {}).map(([address, values]): [string, JsonObject] => {
    const pointsOutside = (name: string): boolean => {
      const probe = { ...record, components: [], overrides: { [address]: { [name]: values[name] } } };
      return (
        mapRecordReferences(
          transaction,
          path,
          probe,
          objectRetarget((id) => (isOutside(id) ? '' : undefined)),
        ) !== probe
      );
    };
    return [address, lift(`${record.key}/${address}`, values, Object.keys(values).filter(pointsOutside))];
  });
  return [
    {
      ...record,
      components,
      overrides: orNothing(Object.fromEntries(overrides.filter(([, values]) => Object.keys(values).length > 0))),
    },
    lifted,
  ];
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
  followIds(transaction, path, (old) => (inside.has(splitFirst(old)[0]) ? `${id}/${old}` : undefined));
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

  let index = 0;
  const createdBefore = transaction.created.length;
  const newIds = insertCopies(transaction, path, contents, () => ({
    parent: instance.key,
    under: undefined,
    index: index++,
  }));
  transaction.created.splice(createdBefore, Infinity, instance.key);
  // Overrides go on after the copying, since the ids that they name are already the scene's.
  for (const original of contents) {
    const copy = scene.get(newIds.get(original.key) as string) as ObjectRecord;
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
    const parent = newIds.get(key);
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
  const renameInner = renamingFirst(new Map(contents.map(({ id, key }) => [id, newIds.get(key) as string])));
  followIds(transaction, path, (id) =>
    id.startsWith(`${instance.id}/`) ? renameInner(id.slice(instance.id.length + 1)) : undefined,
  );
}
