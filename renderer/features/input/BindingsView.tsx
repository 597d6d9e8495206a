import './input.css';
import type { Json } from '@diorama/engine/base/json';
import { isJsonArray, isJsonObject } from '@diorama/engine/base/json';
import { rooted, SETTINGS_PATH } from '@diorama/engine/base/paths';
import type { Field } from '@diorama/engine/document/schema/fields';
import { BINDINGS_FIELDS } from '@diorama/engine/scripting/stdlib/input/schema';
import type { ReactNode } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import { usePanelScope } from '../../core/use-scope';
import type { Binding } from '../../fields/binding';
import { ProblemNotes } from '../../fields/ProblemNotes';
import { StringWidget } from '../../fields/simple-widgets';
import { bindFile } from '../../panels/properties/subjects';
import { Button, IconButton } from '../../ui/controls';
import { TriggerWidget } from './TriggerWidget';

const { item } = BINDINGS_FIELDS.bindings as Extract<Field, { kind: 'list' }>;
const { fields } = item as Extract<Field, { kind: 'record' }>;

function BindingRow({ list, index }: { list: Binding<Json[]>; index: number }): ReactNode {
  const row = list.child(index, item);
  const remove = (): void => list.set((items) => items.toSpliced(index, 1), 'Remove binding');
  return (
    <div className="field binding-row">
      <div className="field-controls">
        <TriggerWidget binding={row.child('trigger', fields.trigger)} />
      </div>
      <div className="field-controls">
        <StringWidget binding={row.child<string>('action', fields.action)} />
      </div>
      <IconButton small icon="x" label={`Remove binding ${index + 1}`} onClick={remove} />
      <ProblemNotes problems={row.problems} />
    </div>
  );
}

/** A bindings file as a table, a line for each input. */
export function BindingsView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  usePanelScope({ history: path });
  const file = editor.project.files.get(path);
  if (file?.kind !== 'data') return null;
  const list = bindFile(editor, path, file.values, BINDINGS_FIELDS).child<Json[]>('bindings', BINDINGS_FIELDS.bindings);
  const [rows] = list.values;
  if (!isJsonArray(rows) || !rows.every(isJsonObject)) return <ProblemNotes problems={list.problems} />;
  const settings = editor.project.files.get(SETTINGS_PATH);
  const isInUse = settings?.kind === 'data' && rooted(String(settings.values.inputBindings ?? '')) === path;
  const use = (): void =>
    void editor.edit(
      'Use these bindings',
      [{ op: 'setData', file: SETTINGS_PATH, field: 'inputBindings', value: path }],
      path,
    );
  return (
    <div className="panel">
      <div className="toolbar">
        <Button look="quiet" icon="plus" onClick={() => list.set((items) => [...items, item.default], 'Add binding')}>
          New binding
        </Button>
        <span className="grow" />
        <span className="clip faint">{isInUse ? 'The game uses this file.' : 'The game does not use this file.'}</span>
        {!isInUse && <Button onClick={use}>Use it</Button>}
      </div>
      <div className="panel-body">
        <div className="field binding-row faint">
          <span>Trigger</span>
          <span>Action that scripts hear</span>
        </div>
        {Array.from(rows.keys(), (index) => (
          <BindingRow key={index} list={list} index={index} />
        ))}
      </div>
    </div>
  );
}
