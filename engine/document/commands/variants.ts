import { hasSuffix, PREFAB_SUFFIX, rooted } from '../../base/paths';
import { BASE, prefabIn } from '../model/prefab-contents';
import { Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { requireFreePath } from './files';
import { applyAll } from './overrides';
import { findMovable, refuseBadNesting } from './targets';
import { editField } from './values';

/** With `object`, that instance of the prefab becomes one of the variant, which takes over its overrides. */
export function makeVariant(transaction: Transaction, command: CommandOf<'makeVariant'>, path: string): void {
  const [prefab, to] = [rooted(command.prefab), rooted(command.to)];
  for (const each of [prefab, to])
    if (!hasSuffix(each, [PREFAB_SUFFIX]))
      throw new Error(`${each} is no prefab: its name must end in ${PREFAB_SUFFIX}.`);
  transaction.scene(prefab);
  requireFreePath(transaction, to);
  const base = { key: BASE, id: BASE, parent: null, values: { prefab }, components: [] };
  transaction.putFile(to, { kind: 'scene', scene: new Scene([base]) });
  refuseBadNesting(transaction, to, base);
  if (command.object === undefined) return;

  const instance = findMovable(transaction, path, command.object);
  if (prefabIn(instance.values) !== prefab) throw new Error(`"${instance.id}" is not an instance of ${prefab}.`);
  editField(transaction, { op: 'set', object: instance.id, field: 'prefab', value: to }, path);
  applyAll(transaction, path, instance.id);
  transaction.created.push(instance.key);
}
