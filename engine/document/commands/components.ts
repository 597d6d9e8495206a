import { type JsonObject, jsonEqual, own } from '../../base/json';
import { folderOf, GUI_SUFFIX, hasSuffix, rooted, stemOf } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { follow } from '../follow/follow';
import { sharedValuesOf } from '../follow/object-fields';
import { readComponent } from '../io/scene-format';
import { isRemoval, REMOVE } from '../model/added-components';
import { allComponentTypes, findComponentType } from '../model/declared-types';
import type { ResolvedComponent, ResolvedObject } from '../model/expansion';
import { componentAddress, freeName, idFault } from '../model/ids';
import { asStored, overrideAddress, withOverride } from '../model/overrides';
import type { ComponentRecord, ObjectRecord } from '../model/scene';
import type { ProjectReader, Transaction } from '../model/transaction';
import { completeValue } from '../schema/field-values';
import type { CommandOf } from './command';
import { createFile } from './files';
import { findOwnComponent, isKeyTaken, ownComponents, putOwnComponents } from './own-components';
import { findComponent, findTarget, type Target } from './targets';

export function freeComponentId(object: { components: readonly { id: string }[] }, wanted: string): string {
  return freeName(wanted, (name) => object.components.some(({ id }) => id === name));
}

/** `before` is the id of one of the object's components. Those of a prefab always come first. Returns the new key. */
export function insertComponent(
  transaction: Transaction,
  path: string,
  target: Target,
  component: ComponentRecord,
  before?: string,
): string {
  const { object } = target;
  if (object.components.some(({ id }) => id === component.id))
    throw new Error(
      `"${object.id.slice(1)}" already has a component "${component.id}". Give this one another id with "as".`,
    );
  const key = freeName(component.key, (name) => isKeyTaken(target, name));
  const others = ownComponents(target);
  const index =
    before === undefined
      ? others.length
      : Math.max(
          0,
          others.findIndex(({ id }) => id === before),
        );
  putOwnComponents(transaction, path, target, others.toSpliced(index, 0, { ...component, key }));
  transaction.created.push(componentAddress(object.address, key));
  return key;
}

/** Makes the file of a type that always lives in one, beside the scene and named after the object. */
function withNewFile(transaction: Transaction, path: string, object: ObjectRecord, value: JsonObject): JsonObject {
  const { type: name, ...rest } = value;
  if (typeof name !== 'string' || value.file !== undefined) return value;
  const type = findComponentType(transaction, name);
  if (!type)
    throw new Error(
      `Unknown component type "${name}".${didYouMean(
        name,
        allComponentTypes(transaction).map((known) => known.name),
      )}`,
    );
  if (!type.file) return value;
  const pathOf = (stem: string): string => `${folderOf(path)}${stem}${type.file?.suffix}`;
  const taken = new Set([...transaction.files.keys()].map((known) => known.toLowerCase()));
  const stem = freeName(object.id.replace(/[^\p{L}\p{N}_-]+/gu, '-'), (candidate) =>
    taken.has(pathOf(candidate).toLowerCase()),
  );
  const text = hasSuffix(path, [GUI_SUFFIX]) ? type.file.guiTemplate : undefined;
  createFile(transaction, { text }, pathOf(stem));
  return { ...rest, file: pathOf(stem) };
}

/** `value` is written as in a scene file. Without an id it is named after its type or file. */
export function addComponent(transaction: Transaction, command: CommandOf<'addComponent'>, path: string): void {
  const target = findTarget(transaction, path, command.object);
  const { object } = target;
  const { type, file } = command.value;
  const name = typeof file === 'string' ? stemOf(rooted(file)).replaceAll('#', '') : String(type);
  const component = readComponent({
    id: freeComponentId(object, name),
    ...withNewFile(transaction, path, object.record, command.value),
  });
  if (object.components.some(({ id }) => id === component.id))
    throw new Error(`"${object.id.slice(1)}" already has a component "${component.id}". Choose another id.`);
  // In an override, only a whole path is known for one.
  const isRooted = target.inner !== undefined && component.file !== undefined;
  insertComponent(
    transaction,
    path,
    target,
    isRooted ? { ...component, file: rooted(component.file ?? '') } : component,
  );
}

/** One that comes from a prefab is removed from this instance alone, and its overridden values go. */
export function removeComponent(transaction: Transaction, command: CommandOf<'removeComponent'>, path: string): void {
  const target = findTarget(transaction, path, command.object);
  const { record, object } = target;
  const { key, isOwn } = findComponent(object, command.component);
  if (isOwn)
    putOwnComponents(
      transaction,
      path,
      target,
      ownComponents(target).filter((other) => other.key !== key),
    );
  else transaction.putObject(path, withOverride(record, overrideAddress(record, object, key), { [REMOVE]: true }));
}

/** A record that gives the same component in the expanded scene's own file, with no prefab beneath it. */
export function standaloneRecord(
  project: ProjectReader,
  { record, isOwn, type, values }: ResolvedComponent,
): ComponentRecord {
  if (isOwn) return record;
  const shared = sharedValuesOf(project, record);
  const stored = Object.entries(asStored(type?.fields ?? {}, values)).filter(
    ([name, value]) => name !== 'file' && !jsonEqual(value, own(shared, name)),
  );
  return { ...record, file: record.file && rooted(record.file), values: Object.fromEntries(stored) };
}

/** The components of its prefab that an instance does without, and that `component` could stand for. */
export const matchingRemovedComponents = (
  { removed = [] }: ResolvedObject,
  component: ResolvedComponent,
): ResolvedComponent[] =>
  removed.filter(
    (gone) =>
      isRemoval(gone.own) &&
      gone.type !== undefined &&
      gone.type.name === component.type?.name &&
      rooted(gone.record.file ?? '') === rooted(component.record.file ?? ''),
  );

/** Takes back the removal of `gone`, and overrides it where `component` differs. Returns its key. */
function restoreComponent(
  transaction: Transaction,
  path: string,
  { record, object }: Target,
  gone: ResolvedComponent,
  component: ResolvedComponent,
): string {
  const fields = gone.type?.storedFields ?? {};
  const [values, inherited] = [component.values, gone.inherited].map((each) => asStored(fields, each));
  const differing = Object.keys({ ...inherited, ...values }).flatMap((name) => {
    const field = own(fields, name);
    const [value, fallback] = [values, inherited].map((each) =>
      field ? completeValue(field, each[name]) : each[name],
    );
    return name === 'file' || value === undefined || jsonEqual(value, fallback) ? [] : [[name, values[name] ?? value]];
  });
  const address = overrideAddress(record, object, gone.key);
  transaction.putObject(path, withOverride(record, address, Object.fromEntries(differing)));
  transaction.created.push(componentAddress(object.address, gone.key));
  return gone.key;
}

/** Moves or copies a component to the object `to`, which may be its own. Its values go with it unchanged. */
export function moveComponent(transaction: Transaction, command: CommandOf<'moveComponent'>, path: string): void {
  const source = findTarget(transaction, path, command.object);
  const component = findComponent(source.object, command.component);
  const destination = findTarget(transaction, path, command.to).object;
  const id = command.as ?? component.id;
  const fault = idFault(id);
  if (fault) throw new Error(fault);
  const isReorder = destination.address === source.object.address && !command.copy;
  const moved = isReorder ? findOwnComponent(source, component.id) : standaloneRecord(transaction, component);
  let before = command.before === undefined ? undefined : findComponent(destination, command.before);
  if (isReorder && before?.key === component.key)
    before = destination.components[destination.components.indexOf(before) + 1];

  if (!command.copy) removeComponent(transaction, { ...command, op: 'removeComponent' }, path);
  const target = findTarget(transaction, path, command.to);
  const isIdFree = !isReorder && !command.copy && !destination.components.some((each) => each.id === id);
  const gone = isIdFree && matchingRemovedComponents(destination, component).find((each) => each.id === id);
  const key = gone
    ? restoreComponent(transaction, path, target, gone, component)
    : insertComponent(transaction, path, target, { ...moved, id, key: isReorder ? component.key : id }, before?.id);
  if (command.copy || (isReorder && id === component.id && key === component.key)) return;
  const [from, to] = [source.object, destination];
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map([[componentAddress(from.id.slice(1), component.id), componentAddress(to.id.slice(1), id)]]),
    addresses: new Map([[componentAddress(from.address, component.key), componentAddress(to.address, key)]]),
  });
}
