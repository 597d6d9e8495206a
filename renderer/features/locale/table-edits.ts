import { titleFault } from '@diorama/engine/features/locale/analysis';
import { canonicalCode } from '@diorama/engine/features/locale/codes';
import { languagesOf } from '@diorama/engine/features/locale/columns';
import { stringsOf } from '@diorama/engine/features/locale/project-strings';
import { SheetEdits, withCell } from '../../fields/sheet/sheet-edits';

export class TableEdits extends SheetEdits {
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

  /** All string tables share one set of keys. */
  protected override isTaken(key: string): boolean {
    return stringsOf(this.editor.project).strings.has(key);
  }
}
