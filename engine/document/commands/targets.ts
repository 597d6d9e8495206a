import { didYouMean } from '../../base/suggest';
import { Expander, expandObject, type ResolvedObject } from '../model/expansion';
import { splitFirst } from '../model/ids';
import { holderOf, isBase, rootOf } from '../model/prefab-contents';
import type { ObjectRecord } from '../model/scene';
import { type ProjectReader, requireFile, type Transaction } from '../model/transaction';

export interface Target {
  /** The scene's own record: the object itself, or the instance that it is inside of. */
  record: ObjectRecord;
  object: ResolvedObject;
  /** Its address within that instance's prefab, when it is inside one. */
  inner: string | undefined;
}

export function findTarget(project: ProjectReader, path: string, id: string): Target {
  const { scene } = requireFile(project, path, 'scene');
  const [first, rest] = splitFirst(id);
  const record = holderOf(scene, id);
  const flatId = rest === undefined ? `/${first}` : `/${first}/${rest}`;
  const expansion = record && new Expander(project, path).expand(record, rest !== undefined || record.id !== first);
  const object = expansion?.objects.find((candidate) => candidate.id === flatId);
  if (!record || !object) throw new Error(`There is no object "${id}".${didYouMean(id, scene.ids())}`);
  return { record, object, inner: splitFirst(object.address)[1] };
}

/** An object that the scene itself holds, as any change of structure needs. */
export function findRecord(transaction: Transaction, path: string, id: string): ObjectRecord {
  const found = transaction.scene(path).byId(id.startsWith('/') ? id.slice(1) : id);
  if (found) return found;
  const { record, object, inner } = findTarget(transaction, path, id);
  if (inner !== undefined)
    throw new Error(`"${id}" is part of the prefab ${object.file}. Open the prefab to change that.`);
  return record;
}

export const BASE_REFUSAL = 'That is the prefab which this variant follows. Change the objects in it, or unpack it.';

/** An object that may leave its place, which a variant's base and a prefab's root may not. */
export function findMovable(transaction: Transaction, path: string, id: string): ObjectRecord {
  const record = findRecord(transaction, path, id);
  if (isBase(record)) throw new Error(BASE_REFUSAL);
  if (record.values.isRoot === true && record === rootOf(transaction, path))
    throw new Error(
      `"${record.id}" is the root of the prefab, which every instance is. It must stay at the top, alone.`,
    );
  return record;
}

/** The records with these ids, without those that lie inside another of them. */
export function findTopmost(transaction: Transaction, path: string, ids: readonly string[]): ObjectRecord[] {
  const scene = transaction.scene(path);
  const chosen = new Set(ids.map((id) => findMovable(transaction, path, id)));
  return [...chosen].filter(
    (record) => record.parent === null || ![...scene.lineage(record.parent)].some((above) => chosen.has(above)),
  );
}

export function findComponent<T extends { id: string }>(
  object: { id: string; components: readonly T[] },
  id: string,
): T {
  const component = object.components.find((candidate) => candidate.id === id);
  if (component) return component;
  const known = object.components.map((candidate) => candidate.id);
  throw new Error(`"${object.id.replace(/^\//, '')}" has no component "${id}".${didYouMean(id, known)}`);
}

/** Where an object goes in the tree. */
export interface Slot {
  parent: string | null;
  under: string | undefined;
  /** The address of the object that it hangs from. */
  address: string | null;
}

export function findSlot(transaction: Transaction, path: string, parentId: string | null | undefined): Slot {
  // Nothing goes beside a prefab's root.
  const id = parentId || rootOf(transaction, path)?.id;
  if (id === undefined) return { parent: null, under: undefined, address: null };
  const { record, object, inner } = findTarget(transaction, path, id);
  return { parent: record.key, under: inner, address: object.address };
}

/** The index among the slot's children that lies before the sibling `beforeId`, not counting `movingKey`. */
export function findIndex(
  transaction: Transaction,
  path: string,
  slot: Pick<Slot, 'parent'>,
  beforeId?: string,
  movingKey?: string,
): number {
  const scene = transaction.scene(path);
  const siblings = scene.childrenOf(slot.parent);
  const indexOf = (record: ObjectRecord | undefined): number =>
    record?.parent === slot.parent ? scene.indexOf(record) : -1;
  const index = beforeId === undefined ? siblings.length : indexOf(findRecord(transaction, path, beforeId));
  if (index < 0) throw new Error(`"${beforeId}" is not a child of the new parent.`);
  const current = movingKey === undefined ? -1 : indexOf(scene.get(movingKey));
  return current >= 0 && current < index ? index - 1 : index;
}

/** Refuses an instance that would, through any chain, contain the file that holds it. */
export function refuseBadNesting(transaction: Transaction, path: string, record: ObjectRecord): void {
  if (record.values.prefab === undefined) return;
  const { fault } = expandObject(transaction, path, record);
  if (fault) throw new Error(fault);
}
