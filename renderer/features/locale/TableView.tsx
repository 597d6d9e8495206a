import type { Row } from '@diorama/engine/document/io/sheet';
import { cellFault, isMissing } from '@diorama/engine/features/locale/cells';
import { languagesOf } from '@diorama/engine/features/locale/columns';
import { type ReactNode, useMemo } from 'react';
import { useEditor } from '../../core/context';
import type { CellLook } from '../../fields/sheet/SheetGrid';
import { SheetView, useSheet } from '../../fields/sheet/SheetView';
import { Button } from '../../ui/controls';
import { askForLanguage, TableHeader } from './TableHeader';
import { TableEdits } from './table-edits';

/** A string table, as a grid of keys and languages. */
export function TableView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const sheet = useSheet(path);
  const edits = useMemo(() => new TableEdits(editor, path), [editor, path]);
  const lookOf = useMemo(() => {
    const languages = languagesOf(sheet);
    return (row: Row, column: number): CellLook => {
      const fault = cellFault(row, column, languages);
      if (!fault && isMissing(row, column, languages)) return { state: 'missing', placeholder: 'Missing' };
      return { state: fault?.severity, tip: fault?.message, isComment: column > 0 && !languages[column] };
    };
  }, [sheet]);
  return (
    <SheetView
      {...{ path, sheet, edits, lookOf }}
      label="String table"
      icon="languages"
      header={<TableHeader sheet={sheet} edits={edits} />}
      columnButton={
        <Button look="quiet" icon="languages" onClick={() => askForLanguage(edits, sheet.header.length)}>
          New language
        </Button>
      }
      faultyLabel="Missing"
      emptyHint="Add a key, type its texts, and choose it as the Text key of a label."
    />
  );
}
