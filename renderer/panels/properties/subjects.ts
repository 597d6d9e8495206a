import { type PathStep, parseFieldPath } from '@diorama/engine/base/field-path';
import type { JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { prefabsBeneath } from '@diorama/engine/document/commands/overrides';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { componentAddress, innerAddress, splitFirst } from '@diorama/engine/document/model/ids';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { type Fields, field } from '@diorama/engine/document/schema/fields';
import { OBJECT_FIELDS } from '@diorama/engine/document/schema/schema';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { type Item, isFromPrefab, targetOf } from '../../core/selection';
import { Binding, type Subject } from '../../fields/binding';
import { PROPERTIES_CONTRIBUTIONS } from './contributions';

const NO_PROBLEMS: readonly Problem[] = [];

function problemsOfItem({ index }: Editor, scene: ExpandedScene, { object, component }: Item): readonly Problem[] {
  const all = index.problemsOfObject(scene.path, object.scope ? splitFirst(object.address)[0] : object.address);
  const file = component?.record.file;
  if (all.length === 0 && file === undefined) return NO_PROBLEMS;
  const own = all.filter((problem) => problem.object === object.id.slice(1) && problem.component === component?.id);
  const problems = file === undefined ? own : [...own, ...index.problemsOfFile(rooted(file))];
  return problems.length > 0 ? problems : NO_PROBLEMS;
}

/** By the values that are inherited, which most things share. */
const baselines = new WeakMap<JsonObject, Map<Fields, JsonObject>>();

function baselineOf(inherited: JsonObject, fields: Fields): JsonObject {
  const known = baselines.get(inherited)?.get(fields);
  if (known) return known;
  // What lives in the file is edited there, so a reset takes it back to its default.
  const overridable = Object.entries(inherited).filter(([name]) => !fields[name]?.inFile);
  const baseline = completeValues(fields, Object.fromEntries(overridable));
  baselines.set(inherited, (baselines.get(inherited) ?? new Map()).set(fields, baseline));
  return baseline;
}

function subjectOf(scene: ExpandedScene, item: Item, fields: Fields, problems: readonly Problem[]): Subject {
  const { object, component } = item;
  const target = targetOf(item);
  const { values, inherited, own: stored } = component ?? object;
  const [instanceKey] = splitFirst(object.address);
  const baseline = baselineOf(inherited, fields);
  const part = (): string =>
    `${rooted(String(scene.get(instanceKey)?.values.prefab))} ${innerAddress(instanceKey, item.address)}`;
  // An instance that is its prefab's root overrides how that is turned and scaled. Where it stands is its own affair.
  const overrides = (name: PathStep): boolean =>
    isFromPrefab(item) || (!component && !!object.asRoot && (name === 'rotation' || name === 'scale'));
  return {
    inPrefab: (object.scope ?? object.asRoot) && { instance: splitFirst(object.id)[0], part: part() },
    prefabs: () => prefabsBeneath(scene.project, scene.path, target.object, target.component),
    values: completeValues(fields, values),
    // An instance or a variant is its prefab, so that is no change, and has nothing to be reset to.
    baseline: !component && values.prefab ? { ...baseline, prefab: values.prefab } : baseline,
    problems,
    applyCommand(path, prefab) {
      const [name] = parseFieldPath(path);
      return overrides(name) && Object.hasOwn(stored, name)
        ? { op: 'applyOverride', ...target, field: path, prefab }
        : undefined;
    },
    command: (name, value) =>
      value === undefined ? { op: 'reset', ...target, field: name } : { op: 'set', ...target, field: name, value },
  };
}

/** For each set of fields, what was last bound to them. An edit leaves most subjects of a large selection as they were. */
const lastBoundOf = perEditor(
  () => new WeakMap<Fields, { scene: ExpandedScene; items: readonly Item[]; subjects: Subject[] }>(),
);

/** The fields of several objects, or of several components of one type. */
export function bindItems(editor: Editor, scene: ExpandedScene, items: readonly Item[]): Binding {
  const { component } = items[0];
  const fields = component ? (component.type?.storedFields ?? {}) : OBJECT_FIELDS;
  const lastBound = lastBoundOf(editor);
  const last = lastBound.get(fields);
  const subjects = items.map((item, i) => {
    const [problems, old] = [problemsOfItem(editor, scene, item), last?.items[i]];
    const isSame =
      last?.scene === scene &&
      old?.object.id === item.object.id &&
      (old.component ?? old.object) === (item.component ?? item.object);
    return isSame && last.subjects[i].problems === problems
      ? last.subjects[i]
      : subjectOf(scene, item, fields, problems);
  });
  lastBound.set(fields, { scene, items, subjects });
  const binding = new Binding(editor, scene.path, subjects, field.record(fields, { doc: '' }), '');
  binding.targets = items.map((item) =>
    item.component ? componentAddress(item.object.id, item.component.id) : item.object.id,
  );
  return binding;
}

/** The same for a card of Properties, which shows the values that features put in place of the stored ones. */
export function useShownBinding(scene: ExpandedScene, items: readonly Item[]): Binding {
  const editor = useEditor();
  const stored = bindItems(editor, scene, items);
  // Contributions never change, so these hooks are always called in one order.
  const subjects = editor.contributions
    .all(PROPERTIES_CONTRIBUTIONS)
    .reduce((shown, { useSubjectsAsShown: adapt }) => adapt?.(items, shown) ?? shown, stored.subjects);
  if (subjects === stored.subjects) return stored;
  return Object.assign(new Binding(editor, stored.owner, subjects, stored.field, ''), { targets: stored.targets });
}

export function bindFile(editor: Editor, file: string, values: JsonObject, fields: Fields): Binding {
  const subject: Subject = {
    values: completeValues(fields, values),
    baseline: completeValues(fields, {}),
    problems: editor.index.problemsOfFile(file),
    command: (name, value) =>
      value === undefined ? { op: 'resetData', file, field: name } : { op: 'setData', file, field: name, value },
  };
  return new Binding(editor, file, [subject], field.record(fields, { doc: '' }), '');
}
