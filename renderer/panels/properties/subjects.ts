import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { splitFirst } from '@diorama/engine/document/model/ids';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { type Fields, field } from '@diorama/engine/document/schema/fields';
import { OBJECT_FIELDS } from '@diorama/engine/document/schema/schema';
import type { Editor } from '../../core/editor';
import { type Item, isInsidePrefab, targetOf } from '../../core/selection';
import { Binding, type Subject } from '../../fields/binding';

function subjectOf(editor: Editor, scene: ExpandedScene, item: Item, fields: Fields): Subject {
  const { object, component } = item;
  const target = targetOf(item);
  const { values, inherited, own: stored } = component ?? object;
  const own = editor.index
    .problemsOfObject(scene.path, splitFirst(object.address)[0])
    .filter((problem) => problem.object === target.object && problem.component === target.component);
  const file = component?.record.file;
  // What lives in the file is edited there, so a reset takes it back to its default.
  const overridable = Object.entries(inherited).filter(([name]) => !fields[name]?.inFile);
  const [instanceKey, inner] = splitFirst(item.address);
  const prefab = rooted(String(scene.get(instanceKey)?.values.prefab));
  return {
    inPrefab: inner === undefined ? undefined : { instance: splitFirst(object.id)[0], part: `${prefab} ${inner}` },
    values: completeValues(fields, values),
    baseline: completeValues(fields, Object.fromEntries(overridable)),
    problems: file === undefined ? own : [...own, ...editor.index.problemsOfFile(rooted(file))],
    applyCommand: (name) =>
      isInsidePrefab(item) && Object.hasOwn(stored, parseFieldPath(name)[0])
        ? { op: 'applyOverride', ...target, field: name }
        : undefined,
    command: (name, value) =>
      value === undefined ? { op: 'reset', ...target, field: name } : { op: 'set', ...target, field: name, value },
  };
}

/** The fields of several objects, or of several components of one type. */
export function bindItems(editor: Editor, scene: ExpandedScene, items: readonly Item[]): Binding {
  const { component } = items[0];
  const fields = component ? (component.type?.storedFields ?? {}) : OBJECT_FIELDS;
  const subjects = items.map((item) => subjectOf(editor, scene, item, fields));
  return new Binding(editor, scene.path, subjects, field.record(fields, { doc: '' }), '');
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
