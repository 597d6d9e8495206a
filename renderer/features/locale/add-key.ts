import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import type { Command } from '@diorama/engine/document/commands/command';
import { keyOf, readSheet, writeSheet } from '@diorama/engine/document/io/sheet';
import { languagesOf } from '@diorama/engine/features/locale/columns';
import { stringsOf } from '@diorama/engine/features/locale/project-strings';
import { STRING_TABLE_SUFFIX } from '@diorama/engine/features/locale/schema';
import type { Binding } from '../../fields/binding';
import { withCell } from '../../fields/sheet/sheet-edits';
import type { PickerItem } from '../../ui/picker';

const FIRST_TABLE = `/game${STRING_TABLE_SUFFIX}`;

/** The plain text beside the key becomes its text in the table's first language, so the scene looks as it did. */
function addKey({ editor, subjects, path, owner }: Binding, key: string, table: string, source: string): void {
  const sheet = readSheet(source);
  const plain = valueAt(subjects[0].values, [...parseFieldPath(path).slice(0, -1), 'text']);
  const column = languagesOf(sheet).findIndex(Boolean);
  const row = column > 0 && typeof plain === 'string' ? withCell([key], column, plain) : [key];
  const text = writeSheet({ ...sheet, rows: [...sheet.rows, row] });
  const write: Command = { op: editor.project.files.has(table) ? 'setText' : 'createFile', file: table, text };
  editor.edit('Add key', [write, ...subjects.map((subject) => subject.command(path, key))], String(owner));
}

/** For a key that no table has: one offer for each table that can be written, or one that makes the first table. */
export function offersToAdd(binding: Binding, key: string): PickerItem[] {
  const { project } = binding.editor;
  const { strings, tables } = stringsOf(project);
  if (keyOf([key]) === '' || strings.has(key)) return [];
  return (tables.size > 0 ? [...tables.keys()] : [FIRST_TABLE]).flatMap((table): PickerItem | [] => {
    const file = project.files.get(table);
    const source = file?.kind === 'text' ? file.text : (project.registry.fileType(table)?.template as string);
    if (readSheet(source).fault) return [];
    return {
      label: `Add "${key}"`,
      icon: 'plus',
      detail: `to ${table.slice(1)}`,
      description: `Adds a row to ${file ? table : `a new table, ${table}`}, and chooses it.`,
      run: () => addKey(binding, key, table, source),
    };
  });
}
