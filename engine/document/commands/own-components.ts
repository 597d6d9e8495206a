// The components that a file itself gives an object: those of its own record, or those that it adds to a prefab's object.
import { own } from '../../base/json';
import { addedTo, withAdditions } from '../model/added-components';
import { overrideAddress } from '../model/overrides';
import { isBase } from '../model/prefab-contents';
import type { ComponentRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import { BASE_REFUSAL, findComponent, type Target } from './targets';

export const ownComponents = ({ record, inner }: Target): readonly ComponentRecord[] =>
  inner === undefined ? record.components : addedTo(record.overrides, inner);

export function putOwnComponents(
  transaction: Transaction,
  path: string,
  { record, inner }: Target,
  components: readonly ComponentRecord[],
): void {
  if (inner === undefined && isBase(record) && components.length > 0) throw new Error(BASE_REFUSAL);
  const change =
    inner === undefined ? { components } : { overrides: withAdditions(record.overrides, inner, components) };
  transaction.putObject(path, { ...record, ...change });
}

export function findOwnComponent(target: Target, id: string): ComponentRecord {
  const { key, isOwn } = findComponent(target.object, id);
  const found = isOwn && ownComponents(target).find((each) => each.key === key);
  if (!found)
    throw new Error(`"${target.object.id.slice(1)}#${id}" is part of a prefab. Open the prefab to change that.`);
  return found;
}

/** An override that has outlived its component keeps its key too. */
export const isKeyTaken = ({ record, object }: Target, key: string): boolean =>
  object.components.some((each) => each.key === key) ||
  own(record.overrides, overrideAddress(record, object, key)) !== undefined;
