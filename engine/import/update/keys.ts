// Gives the objects of a fresh scene the keys that they have in the project, which is what the merge goes by.
import { withCommonKeys } from '../../document/merge/identity';
import { freeName } from '../../document/model/ids';
import type { ProjectFile } from '../../document/model/project-file';
import { type ObjectRecord, Scene } from '../../document/model/scene';
import { readEarlierId } from '../scene-builder';
import type { Pair } from './match';
import type { Sides } from './sides';

const recordsOf = (file: ProjectFile | undefined): ObjectRecord[] =>
  file?.kind === 'scene' ? [...file.scene.descendants()] : [];

const idsByOrigin = (objects: Record<string, string> = {}): [origin: string, id: string][] =>
  Object.entries(objects).map(([origin, written]) => [origin, readEarlierId(written).id]);

/** An object is known by the source's own id for it. One that has none is known by its name, or else by its values. */
export function alignKeys({ base, ours, theirs }: Sides, { path, last, fresh }: Pair): void {
  const file = theirs.get(path);
  if (file?.kind !== 'scene' || !base.has(path)) return;
  const [was, mine, yours] = [base, ours, theirs].map((side) => recordsOf(side.get(path)));
  const oldIds = new Map(idsByOrigin(last?.objects));
  const idsWithOrigin = new Set(oldIds.values());
  const origins = new Map(idsByOrigin(fresh?.objects).map(([origin, id]) => [id, origin]));
  const oldKeys = new Map(was.map(({ id, key }) => [id, key]));
  const taken = new Set(oldKeys.values());
  const keys = new Map<string, string>();
  for (const { id, key } of yours) {
    const oldId = oldIds.get(origins.get(id) ?? '') ?? (idsWithOrigin.has(id) ? undefined : id);
    const known = oldId === undefined ? undefined : oldKeys.get(oldId);
    keys.set(key, known ?? freeName(key, (name) => taken.has(name)));
    taken.add(keys.get(key) as string);
    if (oldId !== undefined) oldKeys.delete(oldId);
  }
  const keyed = yours.map((record) => ({
    ...record,
    key: keys.get(record.key) as string,
    parent: keys.get(record.parent ?? '') ?? null,
  }));
  // The merge would do this too, but the next import has to start from the keys that it gave.
  const [, , common] = withCommonKeys([was, mine, keyed]);
  theirs.set(path, { kind: 'scene', scene: new Scene(common, file.scene.extras) });
}
