// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be those of a table element.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and its keys move the cursor.

import { naturalOrder } from '@diorama/engine/base/natural-order';
import type { Row, Sheet } from '@diorama/engine/document/io/sheet';
import { titleFault } from '@diorama/engine/features/tables/analysis';
import { columnsOf, nameOfColumn, readCell } from '@diorama/engine/features/tables/columns';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { type SheetEdits, withCell } from '../../fields/sheet/sheet-edits';
import { Icon } from '../../ui/Icon';
import { anchorOf, type MenuEntry, openMenu } from '../../ui/menu';
import { askForColumn } from './column-dialog';

function sortRows(edits: SheetEdits, index: number): void {
  const { header, rows, delimiter } = edits.sheet;
  const column = columnsOf(header)[index];
  const sortable = rows.map((row) => ({
    row,
    value: column ? readCell(column, row[index] ?? '', delimiter).value : row[index],
  }));
  sortable.sort(({ value: a }, { value: b }) =>
    typeof a === 'number' ? a - Number(b) : naturalOrder(String(a), String(b)),
  );
  edits.write('Sort rows', { rows: sortable.map(({ row }) => row) });
}

export function ColumnHeader({ sheet: { header }, edits }: { sheet: Sheet; edits: SheetEdits }): ReactNode {
  const editor = useEditor();
  const swapped = (row: Row, at: number): Row => withCell(withCell(row, at, row[at - 1] ?? ''), at - 1, row[at] ?? '');
  const entriesOf = (column: number): MenuEntry[] => [
    { label: 'Sort Rows by This', icon: 'arrow-down-a-z', run: () => sortRows(edits, column) },
    {
      label: 'Change Name or Type…',
      icon: 'pencil',
      disabled: column === 0,
      run: () => askForColumn(editor, edits, column),
    },
    {
      label: 'Move Left',
      icon: 'arrow-left',
      disabled: column <= 1,
      run: () => edits.changeRows('Move column', (row) => swapped(row, column)),
    },
    'separator',
    {
      label: 'Delete',
      icon: 'trash-2',
      disabled: column === 0,
      run: () => edits.changeRows('Delete column', (row) => row.toSpliced(column, 1)),
    },
  ];
  return (
    <div role="row" className="sheet-row sheet-header">
      {Array.from(header.entries(), ([column, title]) => {
        const fault = column > 0 ? titleFault(header, column, title) : undefined;
        return (
          <div
            key={column}
            role="columnheader"
            className={`sheet-cell ${column === 0 ? 'sheet-key' : ''}`}
            data-tip={fault ?? title}
          >
            <button
              type="button"
              aria-label={`Column ${nameOfColumn(title) || column + 1}`}
              aria-haspopup="menu"
              onClick={(event) => openMenu(anchorOf(event.currentTarget), entriesOf(column))}
            >
              <span className={fault && 'severity-error'}>{nameOfColumn(title)}</span>
              <span className="clip faint grow">{title.split(':')[1]}</span>
              <Icon name="chevron-down" size={13} className="faint" />
            </button>
          </div>
        );
      })}
    </div>
  );
}
