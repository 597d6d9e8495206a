import { follow } from '../follow/follow';
import { componentAddress, idFault } from '../model/ids';
import { isAddressed } from '../model/overrides';
import { isBase, relativesOf, takenNames } from '../model/prefab-contents';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { findOwnComponent, isKeyTaken, ownComponents, putOwnComponents } from './own-components';
import { BASE_REFUSAL, findRecord, findTarget, type Target } from './targets';

function renameComponent(transaction: Transaction, path: string, target: Target, from: string, to: string): void {
  const { record, object, inner } = target;
  const component = findOwnComponent(target, from);
  if (to === from) return;
  if (object.components.some(({ id }) => id === to))
    throw new Error(`"${object.id.slice(1)}" already has a component "${to}". Choose another id.`);
  const saved = transaction.scene(path).asSaved(record.key);
  const [before, after] = [component.key, to].map((key) => componentAddress(object.address, key));
  const keepsKey =
    inner !== undefined ||
    saved?.components.some(({ key }) => key === component.key) ||
    isKeyTaken(target, to) ||
    [before, after].some((address) => isAddressed(transaction, path, address));
  const renamed = { ...component, id: to, key: keepsKey ? component.key : to };
  putOwnComponents(
    transaction,
    path,
    target,
    ownComponents(target).map((other) => (other === component ? renamed : other)),
  );
  if (!keepsKey) transaction.readdress(path, before, after);
  const ids = new Map([[componentAddress(object.id.slice(1), from), componentAddress(object.id.slice(1), to)]]);
  follow(transaction, { kind: 'objects', scene: path, ids, addresses: new Map(keepsKey ? [] : [[before, after]]) });
}

function renameObject(transaction: Transaction, path: string, record: ObjectRecord, to: string): void {
  const scene = transaction.scene(path);
  if (scene.byId(to)) throw new Error(`There is already an object "${to}". Choose another id.`);
  if (isBase(record)) throw new Error(BASE_REFUSAL);
  const [relative] = [...relativesOf(transaction, path)].find(([, other]) => other.byId(to)) ?? [];
  if (relative)
    throw new Error(`${relative} shares its ids with this prefab, and has an object "${to}". Choose another id.`);
  const { key } = record;
  const keepsKey =
    scene.asSaved(key) ||
    takenNames(transaction, path, scene)(to) ||
    [key, to].some((address) => isAddressed(transaction, path, address));
  if (keepsKey) {
    transaction.putObject(path, { ...record, id: to });
  } else {
    transaction.putObject(path, { ...record, id: to, key: to }, scene.indexOf(record));
    for (const child of [...scene.childrenOf(key)])
      transaction.putObject(path, { ...(scene.get(child) as ObjectRecord), parent: to });
    transaction.removeObject(path, key);
    transaction.readdress(path, key, to);
  }
  const addresses = new Map(keepsKey ? [] : [[key, to]]);
  follow(transaction, { kind: 'objects', scene: path, ids: new Map([[record.id, to]]), addresses });
}

/**
 * References follow the new id, from other files too. The key stays, so that overrides and merges hold; but one that
 * neither can know yet follows the id, so that naming something new leaves no `key` in the file.
 */
export function rename(transaction: Transaction, { object, component, to }: CommandOf<'rename'>, path: string): void {
  const fault = idFault(to);
  if (fault) throw new Error(fault);
  if (component !== undefined) {
    renameComponent(transaction, path, findTarget(transaction, path, object), component, to);
    return;
  }
  const record = findRecord(transaction, path, object);
  if (to !== record.id) renameObject(transaction, path, record, to);
}
