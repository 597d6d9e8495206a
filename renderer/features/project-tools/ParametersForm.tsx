import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { JsonObject } from '@diorama/engine/base/json';
import type { Finding } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { checkValue } from '@diorama/engine/document/schema/field-check';
import { editValues } from '@diorama/engine/document/schema/field-edit';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { field } from '@diorama/engine/document/schema/fields';
import type { ToolDeclaration } from '@diorama/engine/document/schema/schema';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { EditorContext } from '../../core/context';
import type { Editor } from '../../core/editor';
import { Binding, type EditSink, type Subject } from '../../fields/binding';
import { FieldRows } from '../../fields/FieldRows';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';

interface FormProps {
  editor: Editor;
  tool: ToolDeclaration;
  initial: JsonObject;
  close(values?: JsonObject): void;
}

function ParametersForm({ editor, tool: { fields, doc }, initial, close }: FormProps): ReactNode {
  const [values, setValues] = useState(initial);
  // Enter commits a field and submits the form in one event, before the new value has been rendered.
  const latest = useRef(initial);
  const findingsOf = (given: JsonObject): Finding[] =>
    Object.entries(completeValues(fields, given)).flatMap(([name, value]) =>
      checkValue(fields[name], value ?? null, name),
    );
  const [sink] = useState(
    (): EditSink => ({
      begin() {
        const start = latest.current;
        const apply = (edited: JsonObject, command: Command): JsonObject =>
          'field' in command
            ? editValues(
                fields,
                edited,
                {},
                parseFieldPath(command.field ?? ''),
                'value' in command ? command.value : undefined,
              )
            : edited;
        const update = (commands: readonly Command[]): void => {
          latest.current = commands.reduce(apply, start);
          setValues(latest.current);
        };
        return { update, commit() {}, isOpen: () => true };
      },
    }),
  );
  const subject: Subject = {
    values: completeValues(fields, values),
    baseline: completeValues(fields, {}),
    problems: findingsOf(values).map((finding) => ({ ...finding, file: '' })),
    command: (path, value) =>
      value === undefined ? { op: 'reset', object: '', field: path } : { op: 'set', object: '', field: path, value },
  };
  const submit = (): void => {
    if (findingsOf(latest.current).length === 0) close(latest.current);
  };
  const keyDown = ({ key, target }: KeyboardEvent): void => {
    if (key === 'Enter' && target instanceof HTMLInputElement) submit();
  };
  return (
    <EditorContext value={editor}>
      {doc && <p>{doc}</p>}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the event comes up from the fields inside. */}
      <div style={{ maxHeight: '55vh', marginInline: -12, overflowY: 'auto' }} onKeyDown={keyDown}>
        <FieldRows
          parent={new Binding(editor, sink, [subject], field.record(fields, { doc: '' }), '')}
          fields={fields}
        />
      </div>
      <div className="dialog-buttons">
        <Button onClick={() => close()}>Cancel</Button>
        <Button look="primary" disabled={subject.problems.length > 0} onClick={submit}>
          Run
        </Button>
      </div>
    </EditorContext>
  );
}

/** The values that differ from the defaults, or undefined if the user cancels. */
export const askForParameters = (
  editor: Editor,
  tool: ToolDeclaration,
  initial: JsonObject,
): Promise<JsonObject | undefined> =>
  showDialog<JsonObject>(tool.label, (close) => (
    <ParametersForm editor={editor} tool={tool} initial={initial} close={close} />
  ));
