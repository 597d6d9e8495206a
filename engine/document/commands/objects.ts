import { LIMITS } from '../../base/limits';
import { readScene } from '../io/scene-format';
import { freeName } from '../model/ids';
import { mapRecordReferences, objectRetarget, renamingFirst } from '../model/references';
import type { ObjectRecord } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { findIndex, findRecord, findSlot, findTopmost, refuseBadNesting } from './targets';

/**
 * Adds copies of `records`, which list parents before children, under ids that are free. References among them follow.
 * `place` positions each one whose parent is not among them. Returns the new id of each, by its old key.
 */
export function insertCopies(
  transaction: Transaction,
  path: string,
  records: ObjectRecord[],
  place: (original: ObjectRecord) => { parent: string | null; under: string | undefined; index: number },
): Map<string, string> {
  const scene = transaction.scene(path);
  if (scene.size + records.length > LIMITS.objects) throw new Error(`A scene holds at most ${LIMITS.objects} objects.`);
  const newIds = new Map<string, string>();
  const newKeys = new Map<string, string>();
  const claimed = new Set<string>();
  // A new object's key is its id, so the id must not be the key of an object that has since been renamed.
  const isTaken = (name: string): boolean => claimed.has(name) || !!scene.byId(name) || !!scene.get(name);
  for (const record of records) {
    const id = freeName(record.id, isTaken);
    claimed.add(id);
    newIds.set(record.id, id);
    newKeys.set(record.key, id);
  }
  for (const original of records) {
    const id = newIds.get(original.id) as string;
    const record = {
      ...mapRecordReferences(transaction, path, original, objectRetarget(renamingFirst(newIds))),
      id,
      key: id,
    };
    const copiedParent = original.parent === null ? undefined : newKeys.get(original.parent);
    refuseBadNesting(transaction, path, record);
    if (copiedParent === undefined) {
      const { parent, under, index } = place(original);
      transaction.putObject(path, { ...record, parent, under }, index);
      transaction.created.push(id);
    } else {
      transaction.putObject(path, { ...record, parent: copiedParent });
    }
  }
  return newKeys;
}

/** `objects` are written as in a scene file. An id that is taken gets a number. */
export function addObjects(transaction: Transaction, command: CommandOf<'addObjects'>, path: string): void {
  const slot = findSlot(transaction, path, command.parent);
  const records = [...readScene({ objects: command.objects }).descendants()];
  let index = findIndex(transaction, path, slot, command.before);
  insertCopies(transaction, path, records, () => ({ ...slot, index: index++ }));
}

/** Each copy, with its children, goes just after its original. */
export function duplicate(transaction: Transaction, command: CommandOf<'duplicate'>, path: string): void {
  const scene = transaction.scene(path);
  const records = findTopmost(transaction, path, command.objects).flatMap((record) => [
    record,
    ...scene.descendants(record.key),
  ]);
  insertCopies(transaction, path, records, (original) => ({
    parent: original.parent,
    under: original.under,
    index: scene.indexOf(original) + 1,
  }));
}

/** Its children go too. References to them stay as they are, and are flagged, so that undo has nothing to mend. */
export function removeObject(transaction: Transaction, command: CommandOf<'removeObject'>, path: string): void {
  const record = findRecord(transaction, path, command.object);
  const doomed = [record, ...transaction.scene(path).descendants(record.key)];
  for (const { key } of doomed.reverse()) transaction.removeObject(path, key);
}
