import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual, own, withKey } from '../../base/json';
import { formatFile, parseFile } from '../io/project-file';
import { findCycle, type Node, nodeOf, type Setting, sceneOf, tokensOf, withFreeIds } from '../merge/tree';
import { identityOf } from '../merge/values';
import { CONFLICTS_KEY, conflictsIn, type Edit, isConflict } from '../model/conflict';
import { dataFile } from '../model/project-file';
import type { Scene } from '../model/scene';
import { requireFile, type Transaction } from '../model/transaction';
import { type Field, field as fieldOf } from '../schema/fields';
import type { CommandOf } from './command';

/** Without a schema, an item that leaves its name at the default is known by having none. */
function indexOfNamed(list: readonly Json[], { by, is }: { by: string; is: Json }, item: Field | undefined): number {
  const names = list.map((each) => identityOf(each, by, item));
  const index = names.findIndex((name) => jsonEqual(name, is));
  return index < 0 ? names.indexOf(undefined) : index;
}

/** An edit whose list item has been deleted since has nothing left to change. */
function applied(stored: Json | undefined, field: Field | undefined, { at, value, part }: Edit): Json | undefined {
  const current = stored ?? field?.default;
  const [step, ...rest] = at;
  if (step === undefined)
    return part !== undefined && field?.kind === 'custom' ? field.merging?.take(current ?? null, part) : value;
  const inner = { at: rest, value, part };
  if (typeof step === 'string') {
    const record = isJsonObject(current) ? current : {};
    return withKey(
      record,
      step,
      applied(own(record, step), field?.kind === 'record' ? own(field.fields, step) : undefined, inner),
    );
  }
  const [list, item] = [isJsonArray(current) ? current : [], field?.kind === 'list' ? field.item : undefined];
  const index = typeof step === 'number' ? step : indexOfNamed(list, step, item);
  if (list[index] === undefined) return stored;
  const next = applied(list[index], item, inner);
  return next === undefined ? list.toSpliced(index, 1) : list.with(index, next);
}

function editedScene(setting: Setting, scene: Scene, extras: JsonObject, edits: readonly Edit[]): Scene {
  const tokens = tokensOf(scene.descendants());
  const before = Array.from(scene.descendants(), (record) => nodeOf(setting, record, tokens));
  const tree = edits.reduce<Json | undefined>((json, edit) => applied(json, undefined, edit), {
    ...extras,
    objects: before,
  });
  const { objects, ...rest } = tree as JsonObject & { objects: Node[] };
  const nodes = new Map(objects.map((node) => [node.key, node]));
  if (findCycle(nodes))
    throw new Error('That side would now make a cycle of parents. Keep ours, and move the objects by hand.');
  // What hung beneath a deleted object goes with it, but what was to be moved under one stays where it is.
  for (const node of objects)
    if (node.parent !== undefined && !scene.get(node.parent))
      nodes.set(node.key, { ...node, parent: scene.get(node.key)?.parent ?? undefined });
  const kept = withFreeIds([...nodes.values()], ({ key, id }) => scene.get(key)?.id === id);
  return sceneOf(
    setting,
    kept.map((node) => ({ ...node, components: withFreeIds(node.components, () => true) })),
    rest,
    before,
  );
}

/** Brings the file to one side of a conflict, and takes that conflict off its list. */
export function resolveConflict(
  transaction: Transaction,
  { index, side }: CommandOf<'resolveConflict'>,
  path: string,
): void {
  const file =
    transaction.files.get(path)?.kind === 'scene'
      ? requireFile(transaction, path, 'scene')
      : requireFile(transaction, path, 'data');
  const values = file.kind === 'scene' ? file.scene.extras : file.values;
  const conflict = conflictsIn(values)[index];
  if (!isConflict(conflict)) throw new Error(`${path} has no conflict ${index}. They count from 0.`);
  const others = conflictsIn(values).toSpliced(index, 1);
  const rest = withKey(values, CONFLICTS_KEY, others.length > 0 ? others : undefined);
  const { edits } = conflict[side];
  const type = transaction.registry.fileType(path);
  const whole = fieldOf.record(type?.fields ?? {}, { doc: '' });
  const text = formatFile(
    file.kind === 'scene'
      ? { ...file, scene: editedScene({ project: transaction, path }, file.scene, rest, edits) }
      : {
          ...dataFile(
            type,
            edits.reduce<Json | undefined>((json, edit) => applied(json, whole, edit), rest) as JsonObject,
          ),
          commented: file.commented,
        },
  );
  // Through its text, so that whatever the record of the conflict held is checked like any file.
  transaction.putFile(path, parseFile(transaction.registry, path, text ?? ''));
}
