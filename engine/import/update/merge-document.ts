import { type JsonObject, withKey } from '../../base/json';
import { type Mergeable, mergeFiles } from '../../document/merge/merge';
import type { Setting } from '../../document/merge/tree';
import { CONFLICTS_KEY, conflictsIn, isConflict } from '../../document/model/conflict';
import type { ProjectFile } from '../../document/model/project-file';
import { Scene } from '../../document/model/scene';

export const isMergeable = (file: ProjectFile | undefined): file is Mergeable =>
  file?.kind === 'scene' || file?.kind === 'data';

const valuesOf = (file: Mergeable): JsonObject => (file.kind === 'scene' ? file.scene.extras : file.values);

/**
 * Stands in for a last import that was not recorded: the objects that both sides have, with no values. Whatever only one
 * side has is then kept, and any value that they disagree on is a conflict.
 */
function commonGround(ours: Mergeable, theirs: Mergeable): Mergeable {
  if (ours.kind !== 'scene' || theirs.kind !== 'scene') return { kind: 'data', values: {} };
  const records = [...ours.scene.descendants()].flatMap((record) => {
    const other = theirs.scene.get(record.key);
    if (!other) return [];
    const components = other.components
      .filter(({ key }) => record.components.some((each) => each.key === key))
      .map((component) => ({ ...component, values: {} }));
    return { ...other, parent: null, values: {}, overrides: undefined, components };
  });
  return { kind: 'scene', scene: new Scene(records, {}) };
}

export const openConflicts = (file: ProjectFile | undefined): number =>
  isMergeable(file) ? conflictsIn(valuesOf(file)).length : 0;

/** Its conflicts are marked as an import's, and replace those of an earlier import over the same thing. */
export function mergeDocument(
  setting: Setting,
  base: ProjectFile | undefined,
  ours: Mergeable,
  theirs: Mergeable,
): Mergeable {
  const was = isMergeable(base) ? base : commonGround(ours, theirs);
  const { file, conflicts } = mergeFiles(setting, [was, ours, theirs]);
  if (conflicts.length === 0) return file;
  const subjects = new Set(conflicts.map(({ about }) => about));
  const older = conflictsIn(valuesOf(file))
    .slice(0, -conflicts.length)
    .filter((each) => !(isConflict(each) && each.isFromImport && subjects.has(each.about)));
  const all = [...older, ...conflicts.map((each) => ({ ...each, isFromImport: true }))];
  const values = withKey(valuesOf(file), CONFLICTS_KEY, all);
  return file.kind === 'scene' ? { ...file, scene: new Scene(file.scene.descendants(), values) } : { ...file, values };
}
