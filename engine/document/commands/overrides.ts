import { parseFieldPath } from '../../base/field-path';
import { own } from '../../base/json';
import { rooted } from '../../base/paths';
import { splitFirst } from '../model/ids';
import { withOverride } from '../model/overrides';
import type { Transaction } from '../model/transaction';
import { mapReferences } from '../schema/field-values';
import type { CommandOf } from './command';
import { findComponent, findRecord, findTarget } from './targets';
import { editField } from './values';

/** Moves one overridden field into the instance's prefab, so that every instance gets it. */
export function applyOverride(transaction: Transaction, command: CommandOf<'applyOverride'>, path: string): void {
  const { record, object, inner } = findTarget(transaction, path, command.object);
  const component = command.component === undefined ? undefined : findComponent(object, command.component);
  const name = String(parseFieldPath(command.field)[0]);
  const stored = own((component ?? object).own, name);
  if (inner === undefined || stored === undefined) throw new Error(`"${command.object}" does not override ${name}.`);

  const prefix = `/${record.id}/`;
  const { [name]: value = null } = mapReferences(
    component?.type?.fields ?? {},
    { [name]: stored },
    ({ kind, target }) => {
      if (kind === 'asset') return target;
      if (target.startsWith(prefix)) return target.slice(prefix.length);
      throw new Error(
        `${name} names "${target.slice(1)}", which is outside the prefab, so it can only be an override.`,
      );
    },
  );
  const target = { component: command.component, field: name };
  editField(transaction, { op: 'reset', object: command.object, ...target }, path);
  editField(
    transaction,
    { op: 'set', object: splitFirst(object.id)[1] ?? '', ...target, value },
    rooted(String(record.values.prefab)),
  );
}

/** Drops the overrides of one `address` within an instance's prefab, or all of them. */
export function removeOverrides(
  transaction: Transaction,
  { object, address }: CommandOf<'removeOverrides'>,
  path: string,
): void {
  const record = findRecord(transaction, path, object);
  transaction.putObject(
    path,
    address === undefined ? { ...record, overrides: undefined } : withOverride(record, address, {}),
  );
}
