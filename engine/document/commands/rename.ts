import { idFault } from '../ids';
import { renamingFirst } from '../references';
import type { Transaction } from '../transaction';
import type { CommandOf } from './command';
import { followIds } from './follow';
import { findComponent, findRecord } from './targets';

/** The key stays, so overrides in other files hold. References follow the new id, from other files too. */
export function rename(transaction: Transaction, command: CommandOf<'rename'>, path: string): void {
  const { to } = command;
  const record = findRecord(transaction, path, command.object);
  const fault = idFault(to);
  if (fault) throw new Error(fault);

  if (command.component !== undefined) {
    const component = findComponent(record, command.component);
    if (record.components.some((other) => other !== component && other.id === to)) {
      throw new Error(`"${record.id}" already has a component "${to}". Choose another id.`);
    }
    const components = record.components.map((other) => (other === component ? { ...other, id: to } : other));
    transaction.putObject(path, { ...record, components });
    return;
  }

  if (to === record.id) return;
  const scene = transaction.scene(path);
  if (scene.byId(to)) throw new Error(`There is already an object "${to}". Choose another id.`);
  transaction.putObject(path, { ...record, id: to });
  followIds(transaction, path, renamingFirst(new Map([[record.id, to]])));
}
