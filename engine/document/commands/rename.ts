import { idFault } from '../ids';
import type { Transaction } from '../transaction';
import type { CommandOf } from './command';
import { withRenamedTargets } from './object-references';
import { findComponent, findRecord } from './targets';

/** The key stays, so overrides in other files hold. References within the scene follow the new id. */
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
  const newIds = new Map([[record.id, to]]);
  for (const other of [...scene.descendants()]) {
    const retargeted = withRenamedTargets(transaction, path, other, newIds);
    if (retargeted !== other) transaction.putObject(path, retargeted);
  }
}
