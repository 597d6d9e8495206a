import { withKey } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { mapRecordTargets, renamingTargets } from '../follow/object-fields';
import { readObject, readScene } from '../io/scene-format';
import { freeNamer } from '../model/ids';
import { isAddressed } from '../model/overrides';
import { takenNames } from '../model/prefab-contents';
import { type Renames, renameBy } from '../model/renaming';
import { type ObjectRecord, Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { Field } from '../schema/fields';
import type { CommandOf } from './command';
import { findIndex, findMovable, findRecord, findSlot, findTopmost, refuseBadNesting } from './targets';

/** What a copy is called. */
export interface CopyName {
  id: string;
  key: string;
}

/**
 * Adds copies of `records`, which list parents before children, under ids that are free. References among them follow,
 * in the fields that it `concerns`, as do those to ids that are `alsoRenamed`.
 * `place` positions each one whose parent is not among them.
 * Returns the name of each copy, by its original's key.
 */
export function insertCopies(
  transaction: Transaction,
  path: string,
  records: ObjectRecord[],
  place: (original: ObjectRecord) => { parent: string | null; under: string | undefined; index: number },
  concerns?: (field: Field) => boolean,
  alsoRenamed: Renames = new Map(),
): Map<string, CopyName> {
  const scene = transaction.scene(path);
  if (scene.size + records.length > LIMITS.objects) throw new Error(`A scene holds at most ${LIMITS.objects} objects.`);
  const names = new Map<string, CopyName>();
  const claimed = new Set<string>();
  // A new object's key is its id, so the id must not be the key of an object that has since been renamed.
  const isInFiles = takenNames(transaction, path, scene);
  const isTaken = (name: string): boolean => claimed.has(name) || isInFiles(name);
  const isInRelatives = takenNames(transaction, path, new Scene());
  const freeName = freeNamer(isTaken);
  for (const { id: wanted, key: oldKey } of records) {
    // What was cut from a prefab and is pasted back must keep the key that its instances override.
    const isBack =
      oldKey !== wanted &&
      !scene.get(oldKey) &&
      !isInRelatives(oldKey) &&
      !isInRelatives(wanted) &&
      !claimed.has(oldKey) &&
      isAddressed(transaction, path, oldKey);
    const id = isBack && !scene.byId(wanted) && !claimed.has(wanted) ? wanted : freeName(wanted);
    const key = isBack && id === wanted ? oldKey : id;
    claimed.add(id).add(key);
    names.set(oldKey, { id, key });
  }
  const retarget = renamingTargets(
    renameBy(new Map([...alsoRenamed, ...records.map(({ id, key }) => [id, names.get(key)?.id ?? id] as const)])),
    {
      concerns,
    },
  );
  for (const original of records) {
    const record = { ...mapRecordTargets(transaction, path, original, retarget), ...names.get(original.key) };
    if (record.values.isRoot === true) record.values = withKey(record.values, 'isRoot', undefined);
    const copiedParent = original.parent === null ? undefined : names.get(original.parent)?.key;
    refuseBadNesting(transaction, path, record);
    if (copiedParent === undefined) {
      const { parent, under, index } = place(original);
      transaction.putObject(path, { ...record, parent, under }, index);
      transaction.created.push(record.key);
    } else {
      transaction.putObject(path, { ...record, parent: copiedParent });
    }
  }
  return names;
}

/** `objects` are written as in a scene file. An id that is taken gets a number. */
export function addObjects(transaction: Transaction, command: CommandOf<'addObjects'>, path: string): void {
  const slot = findSlot(transaction, path, command.parent);
  const records = [...readScene({ objects: command.objects }).descendants()];
  let index = findIndex(transaction, path, slot, command.before);
  insertCopies(transaction, path, records, () => ({ ...slot, index: index++ }));
}

/** Unlike `addObjects` it keeps the key, so that overrides and merges know the object again. Its children stay. */
export function restoreObject(transaction: Transaction, command: CommandOf<'restoreObject'>, path: string): void {
  const scene = transaction.scene(path);
  const written = readObject(command.value);
  const { key, id } = written;
  const parent = written.parent === null ? null : findRecord(transaction, path, written.parent).key;
  const present = scene.get(key);
  if (present && present.id !== id) throw new Error(`"${id}" is now called "${present.id}". Rename it first.`);
  if (!present && scene.byId(id)) throw new Error(`Another object is now called "${id}". Rename that one first.`);
  if ([...scene.lineage(parent)].some((each) => each.key === key))
    throw new Error(`"${written.parent}" is now inside "${id}", so it cannot be its parent. Move it out first.`);
  if (!present && scene.size >= LIMITS.objects) throw new Error(`A scene holds at most ${LIMITS.objects} objects.`);
  const record = { ...written, parent };
  refuseBadNesting(transaction, path, record);
  const isInPlace = present?.parent === parent && !command.reorder;
  transaction.putObject(
    path,
    record,
    isInPlace ? undefined : findIndex(transaction, path, record, command.before, key),
  );
  if (!present) transaction.created.push(key);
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
  const record = findMovable(transaction, path, command.object);
  const scene = transaction.scene(path);
  if (scene.childrenOf(record.key).length > 0)
    for (const { key } of [...scene.descendants(record.key)].reverse()) transaction.removeObject(path, key);
  transaction.removeObject(path, record.key);
}
