import type { JsonObject } from '../../base/json';
import { folderOf, rooted, stemOf } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { follow } from '../follow/follow';
import { readComponent } from '../io/scene-format';
import { allComponentTypes, findComponentType } from '../model/declared-types';
import { componentAddress, freeName, idFault } from '../model/ids';
import type { ComponentRecord, ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { createFile } from './files';
import { findComponent, findRecord } from './targets';

export function freeComponentId(object: { components: readonly { id: string }[] }, wanted: string): string {
  return freeName(wanted, (name) => object.components.some(({ id }) => id === name));
}

function insert(
  transaction: Transaction,
  path: string,
  object: ObjectRecord,
  component: ComponentRecord,
  index: number,
): string {
  if (object.components.some(({ id }) => id === component.id)) {
    throw new Error(`"${object.id}" already has a component "${component.id}". Give this one another id with "as".`);
  }
  const key = freeName(component.key, (name) => object.components.some((other) => other.key === name));
  transaction.putObject(path, { ...object, components: object.components.toSpliced(index, 0, { ...component, key }) });
  transaction.created.push(componentAddress(object.key, key));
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
  createFile(transaction, {}, pathOf(stem));
  return { ...rest, file: pathOf(stem) };
}

/** `value` is written as in a scene file. Without an id it is named after its type or file. */
export function addComponent(transaction: Transaction, command: CommandOf<'addComponent'>, path: string): void {
  const object = findRecord(transaction, path, command.object);
  const { type, file } = command.value;
  const name = typeof file === 'string' ? stemOf(rooted(file)).replaceAll('#', '') : String(type);
  const component = readComponent({
    id: freeComponentId(object, name),
    ...withNewFile(transaction, path, object, command.value),
  });
  if (object.components.some(({ id }) => id === component.id)) {
    throw new Error(`"${object.id}" already has a component "${component.id}". Choose another id.`);
  }
  insert(transaction, path, object, component, object.components.length);
}

export function removeComponent(transaction: Transaction, command: CommandOf<'removeComponent'>, path: string): void {
  const object = findRecord(transaction, path, command.object);
  const component = findComponent(object, command.component);
  transaction.putObject(path, { ...object, components: object.components.filter((other) => other !== component) });
}

/** Moves or copies a component to the object `to`, which may be its own. Its values go with it unchanged. */
export function moveComponent(transaction: Transaction, command: CommandOf<'moveComponent'>, path: string): void {
  const source = findRecord(transaction, path, command.object);
  const component = findComponent(source, command.component);
  const { key, components } = findRecord(transaction, path, command.to);
  const id = command.as ?? component.id;
  const fault = idFault(id);
  if (fault) throw new Error(fault);
  const place =
    command.before === undefined
      ? components.length
      : components.indexOf(findComponent({ id: command.to, components }, command.before));
  const staying = command.copy ? components : components.filter((other) => other !== component || key !== source.key);
  const index = staying.length < components.length && components.indexOf(component) < place ? place - 1 : place;

  if (!command.copy && key !== source.key) removeComponent(transaction, { ...command, op: 'removeComponent' }, path);
  const target = { ...(transaction.scene(path).get(key) as ObjectRecord), components: staying };
  const isReorder = key === source.key && !command.copy;
  const newKey = insert(transaction, path, target, { ...component, id, key: isReorder ? component.key : id }, index);
  if (command.copy || (isReorder && id === component.id)) return;
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map([[componentAddress(source.id, component.id), componentAddress(target.id, id)]]),
    addresses: new Map([[componentAddress(source.key, component.key), componentAddress(key, newKey)]]),
  });
}
