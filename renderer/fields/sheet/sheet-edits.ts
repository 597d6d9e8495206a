import {
  type IsValue,
  isHeader,
  keyOf,
  type Row,
  readSheet,
  type Sheet,
  writeEdited,
} from '@diorama/engine/document/io/sheet';
import type { Editor } from '../../core/editor';
import { pasteByKey, pasteInPlace } from './paste-cells';

export const withCell = (row: Row, column: number, text: string): Row =>
  Array.from({ length: Math.max(row.length, column + 1) }, (_, i) => (i === column ? text : (row[i] ?? '')));

/** The edits of one table, each an undo step. Rows and columns go by index. One that can be refused returns why. */
export class SheetEdits {
  protected readonly editor: Editor;
  private readonly path: string;
  private readonly isValue: IsValue | undefined;

  constructor(editor: Editor, path: string, isValue?: IsValue) {
    this.editor = editor;
    this.path = path;
    this.isValue = isValue;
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

  /** A block that has a header, or that is pasted on a key, goes by its keys. Any other fills the rows `indexes` from `column` on. */
  pasteCells(block: readonly Row[], indexes: readonly number[], column: number): string | undefined {
    const { sheet } = this;
    const hasKeys = column === 0 || indexes.length === 0 || isHeader(block[0]);
    const pasted = hasKeys ? pasteByKey(sheet, block) : pasteInPlace(sheet, block, indexes, column);
    return typeof pasted === 'string' ? pasted : this.write('Paste cells', pasted);
  }

  deleteRow(index: number): void {
    this.write('Delete key', { rows: this.sheet.rows.toSpliced(index, 1) });
  }

  /** Of the header too. */
  changeRows(label: string, change: (row: Row) => Row): void {
    const { header, rows } = this.sheet;
    this.write(label, { header: change(header), rows: rows.map(change) });
  }

  write(label: string, changes: Partial<Sheet>): undefined {
    const { sheet, path } = this;
    if (sheet.fault) return;
    this.editor.edit(
      label,
      [{ op: 'setText', file: path, text: writeEdited({ ...sheet, ...changes }, this.isValue) }],
      path,
    );
  }

  protected isTaken(key: string): boolean {
    return key !== '' && this.sheet.rows.some((row) => keyOf(row) === key);
  }

  private keyFault(key: string): string | undefined {
    if (key === '') return 'A key cannot be empty. To remove it, delete its row.';
    return this.isTaken(keyOf([key])) ? `There is a key "${key}" already. Choose another name.` : undefined;
  }
}
