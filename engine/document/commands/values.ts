import { type PathStep, parseFieldPath } from '../../base/field-path';
import { type Json, type JsonObject, own } from '../../base/json';
import { rooted } from '../../base/paths';
import { layersOf } from '../model/layers';
import { asStored, withComponentEdit, withOverride } from '../model/overrides';
import { isBase, prefabIn, rootOf } from '../model/prefab-contents';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { OBJECT_FIELDS, TRANSFORM_FIELDS } from '../schema/schema';
import type { CommandOf } from './command';
import { editData } from './files';
import { ownComponents, putOwnComponents } from './own-components';
import { rename } from './rename';
import { BASE_REFUSAL, findComponent, findTarget, refuseBadNesting } from './targets';

/** The scene's record with a field of the object `id` edited: in its own values, or in its overrides. */
function withObjectField(
  transaction: Transaction,
  path: string,
  id: string,
  steps: PathStep[],
  value?: Json,
): ObjectRecord {
  if (steps[0] === 'isRoot')
    throw new Error('"isRoot" cannot be set, since that would change the ids in every instance.');
  const plain = transaction.scene(path).byId(id.startsWith('/') ? id.slice(1) : id);
  if (plain && isBase(plain) && (Object.hasOwn(TRANSFORM_FIELDS, steps[0]) || (steps[0] === 'prefab' && !value)))
    throw new Error(BASE_REFUSAL);
  if (steps[0] === 'prefab' && plain && plain === rootOf(transaction, path))
    throw new Error(`"${plain.id}" is the root of the prefab, and cannot be an instance. Make a variant instead.`);
  if (plain) {
    const prefab = prefabIn(plain.values);
    const root = prefab === undefined || isBase(plain) ? undefined : rootOf(transaction, prefab);
    const { inherited } = layersOf(plain, undefined, plain.key, root);
    return { ...plain, values: editValues(OBJECT_FIELDS, plain.values, inherited, steps, value) };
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
  const target = findTarget(transaction, path, command.object);
  const { record, object } = target;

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
  if (component.isOwn && ['id', 'key', 'type'].includes(name))
    throw new Error(`A component's "${name}" cannot be set like a field.`);
  if (!component.isOwn || name !== 'file') {
    transaction.putObject(path, withComponentEdit(record, object, component, edit));
    return;
  }
  if (typeof value !== 'string' || value === '') throw new Error('"file" must be a project path.');
  const changed = { ...component.record, file: object.scope ? rooted(value) : value };
  putOwnComponents(
    transaction,
    path,
    target,
    ownComponents(target).map((other) => (other.key === component.key ? changed : other)),
  );
}
