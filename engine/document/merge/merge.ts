import type { JsonObject } from '../../base/json';
import { own } from '../../base/json';
import { hasErrors } from '../../base/problem';
import { validateValues } from '../checks/validation';
import { CONFLICTS_KEY, type Conflict, conflictsIn, withoutConflicts } from '../model/conflict';
import type { ProjectFile } from '../model/project-file';
import { dataFile } from '../model/project-file';
import { Scene } from '../model/scene';
import { SCENE_FIELDS } from '../schema/schema';
import { withCommentsOf } from './comments';
import { mergeScenes } from './scenes';
import type { Setting } from './tree';
import { clash, mergeRecord, type Place, type Three } from './values';

export type Mergeable = Extract<ProjectFile, { kind: 'scene' | 'data' }>;

const valuesOf = (file: Mergeable): JsonObject => (file.kind === 'scene' ? file.scene.extras : file.values);

/**
 * A three-way merge of versions of one kind. The result always loads. What could not be merged is listed in it under
 * `conflicts`, with both sides, and is an error until one of them is chosen.
 */
export function mergeFiles(setting: Setting, files: Three<Mergeable>): { file: Mergeable; conflicts: Conflict[] } {
  const type = setting.project.registry.fileType(setting.path);
  const fields = files[1].kind === 'scene' ? SCENE_FIELDS : (type?.fields ?? {});
  const conflicts: Conflict[] = [];
  const place: Place = { at: [], owner: '', path: '', conflicts };
  const [base, ours, theirs] = files.map((file) => withoutConflicts(valuesOf(file)).values);
  let values = mergeRecord([base, ours, theirs], place, (name) => own(fields, name));
  const isSound = (each: JsonObject): boolean =>
    !hasErrors(validateValues(fields, each, files[1].kind === 'data' ? type?.validate : undefined));
  if (files[1].kind === 'data' && !isSound(values) && isSound(ours) && isSound(theirs)) {
    conflicts.length = 0;
    values = clash(place, ours, theirs) as JsonObject;
  }
  const scenes = files.flatMap((file) => (file.kind === 'scene' ? file.scene : []));
  const scene =
    scenes.length === 3 ? mergeScenes(setting, [scenes[0], scenes[1], scenes[2]], values, conflicts) : undefined;

  // Conflicts that were committed unresolved stay, unless one side has resolved them since.
  const [was, mine, yours] = files.map(
    (file) => new Map(conflictsIn(valuesOf(file)).map((each) => [JSON.stringify(each), each])),
  );
  const open = [...new Map([...mine, ...yours])].filter(
    ([text]) => !was.has(text) || (mine.has(text) && yours.has(text)),
  );
  const all = [...open.map(([, each]) => each), ...conflicts];
  const content = all.length > 0 ? { [CONFLICTS_KEY]: all, ...values } : values;
  const file: Mergeable = scene
    ? { kind: 'scene', scene: new Scene(scene.descendants(), content) }
    : dataFile(type, content);
  return { file: withCommentsOf(files, file), conflicts };
}
