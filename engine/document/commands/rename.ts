import { hasSuffix, SCENE_SUFFIX } from '../../base/paths';
import { componentAddress, idFault } from '../model/ids';
import { renamingFirst } from '../model/references';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { followComponentId, followIds } from './follow';
import { findComponent, findRecord } from './targets';

/** Whether an override or an `under` in any file may mean this address of `path`. It errs toward yes. */
function isAddressed({ files }: Transaction, path: string, address: string): boolean {
  if (hasSuffix(path, [SCENE_SUFFIX])) return false;
  const passesThrough = (written: string): boolean =>
    ['/', '#'].some((end) => `/${written}/`.includes(`/${address}${end}`));
  for (const file of files.values()) {
    for (const { under = '', overrides = {} } of file.kind === 'scene' ? file.scene.descendants() : [])
      if ([under, ...Object.keys(overrides)].some(passesThrough)) return true;
  }
  return false;
}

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
  followComponentId(transaction, path, record.id, from, to);
}

function renameObject(transaction: Transaction, path: string, record: ObjectRecord, to: string): void {
  const scene = transaction.scene(path);
  if (scene.byId(to)) throw new Error(`There is already an object "${to}". Choose another id.`);
  const { key } = record;
  if (scene.asSaved(key) || scene.get(to) || [key, to].some((address) => isAddressed(transaction, path, address))) {
    transaction.putObject(path, { ...record, id: to });
  } else {
    transaction.putObject(path, { ...record, id: to, key: to }, scene.indexOf(record));
    for (const child of [...scene.childrenOf(key)])
      transaction.putObject(path, { ...(scene.get(child) as ObjectRecord), parent: to });
    transaction.removeObject(path, key);
    transaction.readdress(path, key, to);
  }
  followIds(transaction, path, renamingFirst(new Map([[record.id, to]])));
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
