import { withKey } from '../../base/json';
import { follow } from '../follow/follow';
import { mapRecordTargets, renamingTargets } from '../follow/object-fields';
import { overridesOf } from '../model/added-components';
import { expandObject } from '../model/expansion';
import { foldOverrides, overridesByKey } from '../model/fold-overrides';
import { splitFirst } from '../model/ids';
import { orphanedAddresses } from '../model/overrides';
import { isBase, type PrefabContents, prefabContents, prefabIn } from '../model/prefab-contents';
import { renameBy } from '../model/renaming';
import { type ObjectRecord, Scene } from '../model/scene';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { type CopyName, insertCopies } from './objects';
import { findRecord } from './targets';

function requireContents(transaction: Transaction, path: string): PrefabContents {
  const contents = prefabContents(transaction, path);
  // This throws for the first of them that is missing.
  for (const each of [path, ...(contents?.bases ?? [])]) transaction.scene(each);
  if (!contents || contents.fault) throw new Error(contents?.fault);
  return contents;
}

/** The instance without the overrides of what its prefab no longer has. */
function withoutOrphans(transaction: Transaction, path: string, instance: ObjectRecord): ObjectRecord {
  const orphans = orphanedAddresses(expandObject(transaction, path, instance));
  if (orphans.length === 0) return instance;
  const list = orphans.map((address) => `"${address}"`).join(', ');
  const message = `"${instance.id}" had overrides of ${list}, which its prefab no longer has. Unpacking has dropped them, and Undo brings them back.`;
  transaction.warnings.push({ severity: 'warning', file: path, object: instance.id, message });
  const kept = Object.entries(instance.overrides ?? {}).filter(([address]) => !orphans.includes(address));
  return { ...instance, overrides: overridesOf(kept) };
}

/**
 * Replaces an instance's prefab with copies of its objects, overrides included. Prefabs within it stay instances.
 * Unpacking a variant's base leaves a prefab that follows no other.
 */
export function unpack(transaction: Transaction, command: CommandOf<'unpack'>, path: string): void {
  const scene = transaction.scene(path);
  const found = findRecord(transaction, path, command.object);
  const prefab = prefabIn(found.values);
  if (prefab === undefined) throw new Error(`"${found.id}" is not an instance of a prefab.`);
  const { records, root } = requireContents(transaction, prefab);
  const instance = withoutOrphans(transaction, path, found);
  if (isBase(instance)) {
    transaction.putObject(path, instance);
    transaction.putFile(path, {
      kind: 'scene',
      scene: new Scene(requireContents(transaction, path).records, scene.extras),
    });
    return;
  }
  const [resolved] = expandObject(transaction, path, instance).objects;
  const contents = records.filter((record) => record !== root);
  const added = scene.childrenOf(instance.key).map((key) => scene.get(key) as ObjectRecord);

  let index = 0;
  const createdBefore = transaction.created.length;
  // What is given from an object's own place is followed below, together with such overrides.
  const copies = insertCopies(
    transaction,
    path,
    contents,
    () => ({ parent: instance.key, under: undefined, index: index++ }),
    ({ kind }) => kind === 'object',
    new Map(root && [[root.id, instance.id]]),
  );
  const nameOf = ({ key }: ObjectRecord): CopyName => copies.get(key) as CopyName;
  const copyOf = (original: ObjectRecord): ObjectRecord => scene.get(nameOf(original).key) as ObjectRecord;
  transaction.created.splice(createdBefore, Infinity, instance.key);
  // Overrides go on after the copying, since the ids that they name are already the scene's.
  const overrides = overridesByKey(instance.overrides, root?.key);
  for (const original of contents)
    transaction.putObject(path, foldOverrides(copyOf(original), overrides.get(original.key)));
  for (const child of added.filter(({ under }) => under !== undefined)) {
    const [key, under] = splitFirst(child.under as string);
    const parent = copies.get(key)?.key;
    transaction.putObject(path, {
      ...child,
      parent: parent ?? instance.key,
      under: parent === undefined ? undefined : under,
    });
  }

  let { components } = instance;
  if (root) {
    const ids = new Map(records.map((each) => [each.id, each === root ? instance.id : nameOf(each).id]));
    const ofRoot = foldOverrides(
      mapRecordTargets(transaction, path, root, renamingTargets(renameBy(ids))),
      overrides.get(root.key),
    );
    const isShown = ({ key }: { key: string }): boolean =>
      resolved.components.some((each) => each.key === key && !each.isOwn);
    components = [...ofRoot.components.filter(isShown), ...components];
  }
  const values = withKey({ ...instance.values, ...resolved.values }, 'prefab', undefined);
  transaction.putObject(path, { ...instance, values, components, overrides: undefined });
  follow(transaction, {
    kind: 'objects',
    scene: path,
    ids: new Map(contents.map((original) => [`${instance.id}/${original.id}`, nameOf(original).id])),
    addresses: new Map(contents.map((original) => [`${instance.key}/${original.key}`, nameOf(original).key])),
  });
  if (!root) return;
  // Following has taken an address in text that means the root for that of one more object in the instance.
  const toInstance = renamingTargets(renameBy(new Map([[`${instance.id}/${root.id}`, instance.id]])));
  for (const original of contents)
    transaction.putObject(path, mapRecordTargets(transaction, path, copyOf(original), toInstance));
}
