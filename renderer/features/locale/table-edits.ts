import { titleFault } from '@diorama/engine/features/locale/analysis';
import { canonicalCode } from '@diorama/engine/features/locale/codes';
import { stringsOf } from '@diorama/engine/features/locale/project-strings';
import {
  keyOf,
  languagesOf,
  type Row,
  readSheet,
  type Sheet,
  writeEdited,
} from '@diorama/engine/features/locale/sheet';
import type { Editor } from '../../core/editor';

const withCell = (row: Row, column: number, text: string): Row =>
  Array.from({ length: Math.max(row.length, column + 1) }, (_, i) => (i === column ? text : (row[i] ?? '')));

/** The edits of one table, each an undo step. Rows and columns go by index. One that can be refused returns why. */
export class TableEdits {
  private readonly editor: Editor;
  private readonly path: string;

  constructor(editor: Editor, path: string) {
    this.editor = editor;
    this.path = path;
  }

  get sheet(): Sheet {
    const file = this.editor.project.files.get(this.path);
    return readSheet(file?.kind === 'text' ? file.text : '');
  }

  setCell(index: number, column: number, text: string): string | undefined {
    const { rows } = this.sheet;
    const value = column === 0 ? text.trim() : text.replace(/\r\n?/g, '\n');
    if (!rows[index] || (rows[index][column] ?? '') === value) return undefined;
    const fault = column === 0 ? this.keyFault(value) : undefined;
    const label = column === 0 ? 'Rename key' : 'Edit text';
    return fault ?? this.write(label, { rows: rows.with(index, withCell(rows[index], column, value)) });
  }

  addKey(key: string, index: number): string | undefined {
    return this.keyFault(key) ?? this.write('Add key', { rows: this.sheet.rows.toSpliced(index, 0, [key]) });
  }

  deleteRow(index: number): void {
    this.write('Delete key', { rows: this.sheet.rows.toSpliced(index, 1) });
  }

  /** A column past the last is added. */
  setTitle(column: number, title: string): string | undefined {
    const { sheet } = this;
    const language = canonicalCode(title);
    const label = column < sheet.header.length ? 'Rename language' : 'Add language';
    return (
      titleFault(title, language, languagesOf(sheet).toSpliced(column, 1)) ??
      this.write(label, { header: withCell(sheet.header, column, language ?? title) })
    );
  }

  deleteColumn(column: number): void {
    this.changeRows('Delete language', (row) => row.toSpliced(column, 1));
  }

  moveColumnFirst(column: number): void {
    this.changeRows('Move language', (row) => row.toSpliced(column, 1).toSpliced(1, 0, row[column] ?? ''));
  }

  private changeRows(label: string, change: (row: Row) => Row): void {
    const { header, rows } = this.sheet;
    this.write(label, { header: change(header), rows: rows.map(change) });
  }

  private keyFault(key: string): string | undefined {
    if (key === '') return 'A key cannot be empty. To remove it, delete its row.';
    const isTaken = stringsOf(this.editor.project).strings.has(keyOf([key]));
    return isTaken ? `There is a key "${key}" already. Choose another name.` : undefined;
  }

  private write(label: string, changes: Partial<Sheet>): undefined {
    const { sheet, path } = this;
    if (!sheet.fault)
      this.editor.edit(label, [{ op: 'setText', file: path, text: writeEdited({ ...sheet, ...changes }) }], path);
  }
}
