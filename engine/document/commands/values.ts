import { type PathStep, parseFieldPath } from '../../base/field-path';
import { type Json, type JsonObject, own } from '../../base/json';
import { rooted } from '../../base/paths';
import { componentAddress } from '../model/ids';
import { asStored, withOverride } from '../model/overrides';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { OBJECT_FIELDS } from '../schema/schema';
import type { CommandOf } from './command';
import { editData } from './files';
import { rename } from './rename';
import { findComponent, findRecord, findTarget, refuseBadNesting } from './targets';

/** The scene's record with a field of the object `id` edited: in its own values, or in its overrides. */
function withObjectField(
  transaction: Transaction,
  path: string,
  id: string,
  steps: PathStep[],
  value?: Json,
): ObjectRecord {
  if (!id.includes('/', 1)) {
    const record = findRecord(transaction, path, id);
    return { ...record, values: editValues(OBJECT_FIELDS, record.values, {}, steps, value) };
  }
  const { record, object, inner = '' } = findTarget(transaction, path, id);
  return withOverride(record, inner, editValues(OBJECT_FIELDS, object.own, object.inherited, steps, value));
}

/** Inside a prefab instance the edit becomes an override; a field that lives in the component's file goes there. */
export function editField(transaction: Transaction, command: CommandOf<'set' | 'reset'>, path: string): void {
  const value = command.op === 'set' ? command.value : undefined;
  const steps = parseFieldPath(command.field);
  if (command.field === 'id' && typeof value === 'string') {
    rename(transaction, { op: 'rename', object: command.object, component: command.component, to: value }, path);
    return;
  }
  if (command.component === undefined) {
    const edited = withObjectField(transaction, path, command.object, steps, value);
    if (steps[0] === 'prefab') refuseBadNesting(transaction, path, edited);
    transaction.putObject(path, edited);
    return;
  }
  const { record, object, inner } = findTarget(transaction, path, command.object);

  const component = findComponent(object, command.component);
  const { file } = component.record;
  const name = String(steps[0]);
  if (own(component.type?.fields, name)?.inFile && file !== undefined && !Object.hasOwn(component.own, name)) {
    editData(transaction, { field: command.field, value }, rooted(file));
    return;
  }
  // Setting the same target that is inherited must leave no override.
  const inherited = asStored(component.type?.fields ?? {}, component.inherited);
  const edit = (stored: JsonObject): JsonObject =>
    editValues(component.type?.storedFields, stored, inherited, steps, value);
  if (inner !== undefined) {
    const address = componentAddress(inner, component.key);
    transaction.putObject(path, withOverride(record, address, edit(own(record.overrides, address) ?? {})));
    return;
  }
  if (['id', 'key', 'type'].includes(name)) throw new Error(`A component's "${name}" cannot be set like a field.`);
  if (name === 'file' && (typeof value !== 'string' || value === '')) throw new Error('"file" must be a project path.');
  const changes = name === 'file' ? { file: value as string } : { values: edit(component.record.values) };
  const components = record.components.map((other) => (other === component.record ? { ...other, ...changes } : other));
  transaction.putObject(path, { ...record, components });
}
