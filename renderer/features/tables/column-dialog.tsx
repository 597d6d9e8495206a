import { titleFault } from '@diorama/engine/features/tables/analysis';
import { type Column, isNumberType, isTablePath, readColumn, titleOf } from '@diorama/engine/features/tables/columns';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { Editor } from '../../core/editor';
import { type SheetEdits, withCell } from '../../fields/sheet/sheet-edits';
import { Select } from '../../fields/simple-widgets';
import { Button, Checkbox } from '../../ui/controls';
import { showDialog, TextField } from '../../ui/dialog';

const TYPE_NAMES: Record<Column['type'], string> = {
  text: 'Text',
  number: 'Number',
  integer: 'Whole number',
  boolean: 'True or false',
  choice: 'One of some choices',
  file: 'File',
  key: 'Key of a table',
};

/** A column as it is being typed. */
interface Draft extends Pick<Column, 'name' | 'type' | 'table' | 'isList'> {
  choices: string;
  min: string;
  max: string;
}

/** A title that declares no column, as a comment's or a faulty one, is shown whole as the name. */
function draftOf(title: string): Draft {
  const column = readColumn(title);
  if (typeof column !== 'object') return { name: title, type: 'text', isList: false, choices: '', min: '', max: '' };
  const [min, max] = [column.min, column.max].map((end) => (Number.isFinite(end) ? String(end) : ''));
  return { ...column, choices: column.choices.join(' | '), min, max };
}

/** Such a name is a whole title, as in the file. */
const isWholeTitle = (name: string): boolean => /^\s*#|:/.test(name);

function readDraft(draft: Draft): { title: string } | { fault: string } {
  const { type, table } = draft;
  const name = draft.name.trim();
  if (isWholeTitle(name)) return { title: name };
  const choices = draft.choices.split('|').flatMap((choice) => choice.trim() || []);
  const [min, max] = [Number(draft.min.trim() || -Infinity), Number(draft.max.trim() || Infinity)];
  if (isNumberType(type) && [min, max].some(Number.isNaN))
    return { fault: 'Write each limit like 1250.5, or leave it empty.' };
  if (type === 'choice' && choices.length < 2) return { fault: 'Give two or more choices, like plain | rare.' };
  if (type === 'key' && !table) return { fault: 'Choose the table whose keys this column holds.' };
  return { title: titleOf({ ...draft, name, choices, min, max }) };
}

interface ColumnFormProps {
  initial: string | undefined;
  /** The paths of the tables whose keys a column can hold. */
  tables: string[];
  /** Returns why the title was refused, and the dialog then stays open. */
  write(title: string): string | undefined;
  close(): void;
}

function ColumnForm({ initial, tables, write, close }: ColumnFormProps): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(initial ?? ''));
  const [fault, setFault] = useState<string>();
  const change = (changes: Partial<Draft>): void => {
    setDraft({ ...draft, ...changes });
    setFault(undefined);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const read = readDraft(draft);
    const refusal = 'fault' in read ? read.fault : write(read.title);
    if (refusal === undefined) close();
    else setFault(refusal);
  };
  return (
    <form onSubmit={submit}>
      <TextField label="Name" value={draft.name} onChange={(name) => change({ name })} />
      {!isWholeTitle(draft.name) && (
        <>
          <div className="dialog-field">
            Type
            <Select
              label="Type"
              value={draft.type}
              options={Object.keys(TYPE_NAMES) as Column['type'][]}
              nameOf={(type) => TYPE_NAMES[type]}
              onChange={(type) => change({ type })}
            />
          </div>
          {isNumberType(draft.type) && (
            <div className="dialog-row">
              <TextField label="At least" value={draft.min} onChange={(min) => change({ min })} />
              <TextField label="At most" value={draft.max} onChange={(max) => change({ max })} />
            </div>
          )}
          {draft.type === 'choice' && (
            <TextField
              label="Choices, with | between them"
              value={draft.choices}
              onChange={(choices) => change({ choices })}
            />
          )}
          {draft.type === 'key' && (
            <div className="dialog-field">
              Table
              <Select
                label="Table"
                value={draft.table ?? ''}
                options={tables}
                nameOf={(path) => path.slice(1) || 'Choose…'}
                onChange={(table) => change({ table })}
              />
            </div>
          )}
          {/* biome-ignore lint/a11y/noLabelWithoutControl: the check box is a button, which a label can hold. */}
          <label className="dialog-row">
            <Checkbox
              label="A cell holds a list of these"
              checked={draft.isList}
              onChange={(isList) => change({ isList })}
            />
            A cell holds a list of these
          </label>
        </>
      )}
      {fault && <p className="severity-error">{fault}</p>}
      <div className="dialog-buttons">
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" look="primary" disabled={draft.name.trim() === ''}>
          {initial === undefined ? 'Add' : 'Change'}
        </Button>
      </div>
    </form>
  );
}

/** A column past the last is added. */
export function askForColumn(editor: Editor, edits: SheetEdits, column: number): void {
  const initial = edits.sheet.header.at(column);
  const label = initial === undefined ? 'Add column' : 'Change column';
  const tables = [...editor.project.files.keys()].filter(isTablePath);
  const write = (title: string): string | undefined =>
    titleFault(edits.sheet.header, column, title) ??
    edits.write(label, { header: withCell(edits.sheet.header, column, title) });
  void showDialog(label, (close) => (
    <ColumnForm initial={initial} tables={tables.sort()} write={write} close={() => close()} />
  ));
}
