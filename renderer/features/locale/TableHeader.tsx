// biome-ignore-all lint/a11y/useSemanticElements: rows that are placed one by one cannot be those of a table element.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and its keys move the cursor.

import type { Sheet } from '@diorama/engine/document/io/sheet';
import { isMissing } from '@diorama/engine/features/locale/cells';
import { languagesOf } from '@diorama/engine/features/locale/columns';
import { languageName } from '@diorama/engine/features/locale/language-names';
import { type ReactNode, useMemo } from 'react';
import { useEditor } from '../../core/context';
import { askForText } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { anchorOf, type MenuEntry, openMenu } from '../../ui/menu';
import type { TableEdits } from './table-edits';

/** A column past the last is added. */
export function askForLanguage(edits: TableEdits, column: number): void {
  const initial = edits.sheet.header[column];
  void askForText(initial === undefined ? 'New language' : 'Rename language', {
    label: 'A code such as de or pt-BR, or #notes for comments',
    initial: initial ?? '',
    confirm: initial === undefined ? 'Add' : 'Rename',
    submit: (title) => edits.setTitle(column, title),
  });
}

export function TableHeader({ sheet, edits }: { sheet: Sheet; edits: TableEdits }): ReactNode {
  const { store } = useEditor();
  const languages = useMemo(() => languagesOf(sheet), [sheet]);
  const missing = useMemo(
    () => languages.map((_, column) => sheet.rows.filter((row) => isMissing(row, column, languages)).length),
    [sheet, languages],
  );
  const entriesOf = (column: number): MenuEntry[] => [
    {
      label: 'Preview in Viewport',
      icon: 'eye',
      disabled: !languages[column],
      run: () => store.setState({ previewLanguage: languages[column] }),
    },
    {
      label: 'Make First',
      icon: 'arrow-left-to-line',
      disabled: column === 1,
      run: () => edits.moveColumnFirst(column),
    },
    { label: 'Rename…', icon: 'pencil', run: () => askForLanguage(edits, column) },
    'separator',
    { label: 'Delete', icon: 'trash-2', run: () => edits.deleteColumn(column) },
  ];
  return (
    <div role="row" className="sheet-row sheet-header">
      <div role="columnheader" className="sheet-cell sheet-key">
        Key
      </div>
      {Array.from(sheet.header.keys())
        .slice(1)
        .map((column) => (
          <div key={column} role="columnheader" className="sheet-cell">
            <button
              type="button"
              aria-label={`Column ${sheet.header[column] || column + 1}`}
              aria-haspopup="menu"
              onClick={(event) => openMenu(anchorOf(event.currentTarget), entriesOf(column))}
            >
              <span>{sheet.header[column]}</span>
              <span className="clip faint grow">{languages[column] && languageName(languages[column])}</span>
              {missing[column] > 0 && <span className="severity-warning">{missing[column]} missing</span>}
              <Icon name="chevron-down" size={13} className="faint" />
            </button>
          </div>
        ))}
    </div>
  );
}
