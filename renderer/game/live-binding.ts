import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import type { Json, JsonObject } from '@diorama/engine/base/json';
import type { Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import type { Gesture } from '@diorama/engine/document/project';
import { editValues } from '@diorama/engine/document/schema/field-edit';
import { completeValues, referencesIn } from '@diorama/engine/document/schema/field-values';
import { type Fields, field } from '@diorama/engine/document/schema/fields';
import { isClose } from '@diorama/engine/replay/expectations';
import type { Editor } from '../core/editor';
import { Binding, type EditSink } from '../fields/binding';
import { hotReloadOf } from './hot-reload';
import type { LiveSelection } from './live-rows';
import { playModeOf } from './play-mode';
import { placeInPrefab } from './spawned';

/** Sends a field's edits to the running game, and notes each as a tweak. `values` are those that the edit starts from. */
function createSink(
  editor: Editor,
  target: LiveSelection,
  scene: string,
  fields: Fields,
  values: JsonObject,
  stored: JsonObject | undefined,
): EditSink {
  const { inspector, rewind, tweaks } = playModeOf(editor);
  const owner = { scene, object: target.id.slice(1), component: target.component };

  const send = async (path: string, value: Json): Promise<void> => {
    const steps = parseFieldPath(path);
    const name = String(steps[0]);
    // The rest of the field comes from the newest values, so that editing y does not pull a moving object back in x.
    const { object } = inspector.store.getState();
    const newest =
      (target.component === undefined ? object : object?.components.find(({ id }) => id === target.component))
        ?.values ?? values;
    const whole = completeValues(fields, editValues(fields, newest, {}, steps, value))[name] ?? null;
    const files = referencesIn(fields, { [name]: whole }).flatMap(({ kind, target }) =>
      kind === 'asset' ? target : [],
    );
    await hotReloadOf(editor).carry(files);
    const edit = { ...target, field: name, value: whole };
    const inPrefab = stored ? undefined : placeInPrefab(editor, target, fields, name);
    const frame = await inspector.set(edit);
    if (frame !== undefined) tweaks.add({ ...owner, field: path, value, inPrefab }, { ...edit, frame });
    await inspector.refreshObject();
  };

  /** In a recording, a value that the game has left as the scene gave it is changed in the scene, and so from the start. */
  const belongsInScene = (command: Command): boolean => {
    if (command.op !== 'set' || !stored || !rewind.store.getState().isReviewing) return false;
    const steps = parseFieldPath(command.field);
    return isClose(valueAt(values, steps), valueAt(completeValues(fields, stored), steps));
  };

  return {
    begin() {
      const edited = new Set<string>();
      let gesture: Gesture | undefined;
      const update = (commands: readonly Command[]): void => {
        if (edited.size === 0 && commands.some(belongsInScene))
          gesture ??= editor.begin('Tune', tweaks.locate(owner).scene);
        if (gesture) {
          for (const command of commands) {
            if (command.op !== 'set') continue;
            rewind.pending.add({ owner: JSON.stringify(target), path: command.field });
            tweaks.remove(owner, String(parseFieldPath(command.field)[0]));
          }
          gesture.update(commands.map((command) => ({ ...command, ...tweaks.locate(owner) }) as Command));
          return;
        }
        if (commands.length === 0)
          for (const path of edited) void send(path, valueAt(values, parseFieldPath(path)) ?? null);
        for (const command of commands) {
          if (command.op !== 'set') continue;
          edited.add(command.field);
          void send(command.field, command.value);
        }
      };
      return { update, commit: () => gesture?.commit(), isOpen: () => gesture?.isOpen() ?? true };
    },
  };
}

/** `stored` is what the scene gives the same object or component, which changed marks and resets go by. */
export function bindLive(
  editor: Editor,
  target: LiveSelection,
  scene: string,
  fields: Fields,
  reported: JsonObject,
  stored: JsonObject | undefined,
): Binding {
  const baseline = completeValues(fields, stored ?? reported);
  // The game learns of an edit to the scene only once it has been replayed, and the field should not wait for that.
  let values = reported;
  for (const { owner, path } of playModeOf(editor).rewind.pending) {
    const steps = parseFieldPath(path);
    if (owner === JSON.stringify(target)) values = editValues(fields, values, {}, steps, valueAt(baseline, steps));
  }
  const { refusal } = playModeOf(editor).inspector.store.getState();
  const problems: Problem[] =
    refusal && refusal.component === target.component ? [{ ...refusal, severity: 'error', file: scene }] : [];
  const command = (path: string, value = valueAt(baseline, parseFieldPath(path)) ?? null): Command => ({
    op: 'set',
    object: target.id,
    field: path,
    value,
  });
  const subject = { values: completeValues(fields, values), baseline, hasBaselineItems: true, problems, command };
  return new Binding(
    editor,
    createSink(editor, target, scene, fields, values, stored),
    [subject],
    field.record(fields, { doc: '' }),
    '',
  );
}
