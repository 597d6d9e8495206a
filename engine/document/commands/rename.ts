import { follow } from '../follow/follow';
import { componentAddress, idFault } from '../model/ids';
import { isAddressed } from '../model/overrides';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { findComponent, findRecord } from './targets';

function renameComponent(transaction: Transaction, path: string, record: ObjectRecord, from: string, to: string): void {
  const component = findComponent(record, from);
  if (record.components.some(({ id }) => id === to))
    throw new Error(`"${record.id}" already has a component "${to}". Choose another id.`);
  const saved = transaction.scene(path).asSaved(record.key);
  const [before, after] = [component.key, to].map((key) => componentAddress(record.key, key));
  const keepsKey =
    saved?.components.some(({ key }) => key === component.key) ||
    record.components.some(({ key }) => key === to) ||
    [before, after].some((address) => isAddressed(transaction, path, address));
  const renamed = { ...component, id: to, key: keepsKey ? component.key : to };
  const components = record.components.map((other) => (other === component ? renamed : other));
  transaction.putObject(path, { ...record, components });
  if (!keepsKey) transaction.readdress(path, before, after);
  const ids = new Map([[componentAddress(record.id, from), componentAddress(record.id, to)]]);
  follow(transaction, { kind: 'objects', scene: path, ids, addresses: new Map(keepsKey ? [] : [[before, after]]) });
}

function renameObject(transaction: Transaction, path: string, record: ObjectRecord, to: string): void {
  const scene = transaction.scene(path);
  if (scene.byId(to)) throw new Error(`There is already an object "${to}". Choose another id.`);
  const { key } = record;
  const keepsKey =
    scene.asSaved(key) || scene.get(to) || [key, to].some((address) => isAddressed(transaction, path, address));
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
  const record = findRecord(transaction, path, object);
  const fault = idFault(to);
  if (fault) throw new Error(fault);
  if (to === (component === undefined ? record : findComponent(record, component)).id) return;
  if (component === undefined) renameObject(transaction, path, record, to);
  else renameComponent(transaction, path, record, component, to);
}
