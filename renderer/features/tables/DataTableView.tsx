import { fileNameOf, folderOf, hasSuffix } from '@diorama/engine/base/paths';
import { keysOf } from '@diorama/engine/document/checks/key-check';
import { keyOf, type Row, type Sheet } from '@diorama/engine/document/io/sheet';
import { type Column, columnsOf, isValue, readCell } from '@diorama/engine/features/tables/columns';
import { keyFault } from '@diorama/engine/features/tables/references';
import { DATA_TABLE_SUFFIX } from '@diorama/engine/features/tables/schema';
import { type ReactNode, useMemo } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import type { Editor } from '../../core/editor';
import { Thumbnail } from '../../core/Thumbnail';
import type { CellLook } from '../../fields/sheet/SheetGrid';
import { SheetView, useSheet } from '../../fields/sheet/SheetView';
import { SheetEdits } from '../../fields/sheet/sheet-edits';
import { Button } from '../../ui/controls';
import { openPicker, type PickerItem } from '../../ui/picker';
import { ColumnHeader } from './ColumnHeader';
import { askForColumn } from './column-dialog';

function chooserOf(editor: Editor, { name, type, choices, table, isList }: Column, isOn: boolean): CellLook['choose'] {
  if (type === 'boolean' && !isList) return (_, write) => write(String(!isOn));
  if (isList || (type !== 'choice' && type !== 'file' && !table)) return undefined;
  return (anchor, write) => {
    const fileItem = (path: string): PickerItem => ({
      label: fileNameOf(path),
      detail: folderOf(path),
      icon: <Thumbnail editor={editor} path={path} size={16} />,
      run: () => write(path),
    });
    const items =
      type === 'file'
        ? [...editor.project.files.keys()].sort().map(fileItem)
        : [...((table && keysOf(editor.project, table)) || choices)].map((label) => ({
            label,
            run: () => write(label),
          }));
    const offerToAdd = (key: string): PickerItem[] => {
      if (!table || keyOf([key]) === '' || keysOf(editor.project, table)?.has(key) !== false) return [];
      const other = new SheetEdits(editor, table, hasSuffix(table, [DATA_TABLE_SUFFIX]) ? isValue : undefined);
      const run = (): unknown => other.addKey(key, other.sheet.rows.length) ?? write(key);
      return [{ label: `Add "${key}"`, icon: 'plus', detail: `to ${table.slice(1)}`, run }];
    };
    openPicker({ anchor, placeholder: `Choose ${name}`, items, itemsFor: offerToAdd });
  };
}

function looksOf(editor: Editor, { header, delimiter }: Sheet): (row: Row, index: number) => CellLook {
  const columns = columnsOf(header);
  return (row, index) => {
    const column = columns[index];
    if (!column || keyOf(row) === '') return { isComment: index > 0 };
    const { value, fault } = readCell(column, row[index] ?? '', delimiter);
    const gone =
      column.type === 'file' && [value].flat().find((path) => path && !editor.project.files.has(String(path)));
    const tip = fault ?? (gone ? `There is no file ${gone}.` : keyFault(editor.project, column, row[index] ?? ''));
    const choose = chooserOf(editor, column, value === true);
    return {
      state: tip ? 'error' : undefined,
      tip,
      placeholder: String(value),
      isNumber: typeof value === 'number',
      choose,
    };
  };
}

export function DataTableView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const [sheet, fileChanges] = [useSheet(path), useFileChanges()];
  const edits = useMemo(() => new SheetEdits(editor, path, isValue), [editor, path]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a cell's file can go while the sheet stays the same.
  const lookOf = useMemo(() => looksOf(editor, sheet), [editor, sheet, fileChanges]);
  return (
    <SheetView
      {...{ path, sheet, edits, lookOf }}
      label="Data table"
      icon="table"
      header={<ColumnHeader sheet={sheet} edits={edits} />}
      columnButton={
        <Button
          look="quiet"
          icon="between-vertical-end"
          onClick={() => askForColumn(editor, edits, sheet.header.length)}
        >
          New column
        </Button>
      }
      faultyLabel="Faulty"
      emptyHint="Add a column for each thing that an item has, and a key for each item."
    />
  );
}
