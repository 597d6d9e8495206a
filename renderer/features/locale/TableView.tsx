import './strings.css';
import { cellFault, isMissing } from '@diorama/engine/features/locale/cells';
import {
  keyOf,
  languagesOf,
  lineCountOf,
  type Row,
  readSheet,
  type Sheet,
} from '@diorama/engine/features/locale/sheet';
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import { openAsText } from '../../core/navigation';
import { usePanelScope } from '../../core/use-scope';
import { Button, EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { askForText } from '../../ui/dialog';
import { type Cursor, TableGrid } from './TableGrid';
import { askForLanguage } from './TableHeader';
import { TableEdits } from './table-edits';

/** The indexes of the rows to show. */
function rowsMatching(sheet: Sheet, search: string, isMissingOnly: boolean): number[] {
  const [query, languages] = [search.trim().toLowerCase(), languagesOf(sheet)];
  const needsWork = (row: Row): boolean =>
    languages.some((_, column) => isMissing(row, column, languages) || cellFault(row, column, languages));
  const matches = (row: Row): boolean =>
    row.some((cell) => cell !== '' && (query === '' || cell.toLowerCase().includes(query))) &&
    (!isMissingOnly || needsWork(row));
  return sheet.rows.flatMap((row, index) => (matches(row) ? index : []));
}

function rowAtLine({ rows, firstLine }: Sheet, line: number): number {
  let end = firstLine;
  for (const [index, row] of rows.entries()) {
    end += lineCountOf(row);
    if (end > line) return index;
  }
  return 0;
}

/** A string table, as a grid of keys and languages. */
export function TableView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  const panel = useRef<HTMLDivElement>(null);
  const edits = useMemo(() => new TableEdits(editor, path), [editor, path]);
  const file = editor.project.files.get(path);
  const sheet = useMemo(() => readSheet(file?.kind === 'text' ? file.text : ''), [file]);
  const [search, setSearch] = useState('');
  const [isMissingOnly, setMissingOnly] = useState(false);
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 1 });
  const shown = useMemo(() => rowsMatching(sheet, search, isMissingOnly), [sheet, search, isMissingOnly]);
  usePanelScope({ history: path, edits: () => ({ search: () => panel.current?.querySelector('input')?.focus() }) });

  const goTo = useCallback((row: number): void => {
    setSearch('');
    setMissingOnly(false);
    setCursor({ row, column: 1 });
    // A dialog that closes hands the focus back first.
    requestAnimationFrame(() => panel.current?.querySelector<HTMLElement>('[role=grid]')?.focus());
  }, []);
  useEffect(() => {
    const reveal = (request?: { type: string; asText?: boolean }): void => {
      const { file: revealed, line } = editor.revealing ?? {};
      if (revealed !== path || line === undefined || request?.asText || edits.sheet.fault) return;
      editor.revealing = undefined;
      goTo(rowAtLine(edits.sheet, line));
    };
    reveal();
    return editor.requests.subscribe(reveal);
  }, [editor, edits, path, goTo]);

  const addKey = (): void =>
    void askForText('New key', {
      label: 'Key',
      initial: '',
      confirm: 'Add',
      submit(key) {
        const index = edits.sheet.rows.length;
        const fault = edits.addKey(key, index);
        if (!fault) goTo(index);
        return fault;
      },
    });

  if (sheet.fault) {
    return (
      <EmptyState icon="file-warning" title="This table cannot be read" hint={sheet.fault.message}>
        <Button onClick={() => openAsText(editor, path, sheet.fault?.line)}>Open as text</Button>
      </EmptyState>
    );
  }
  const keyCount = sheet.rows.filter(keyOf).length;
  return (
    <div ref={panel} className="panel strings-panel">
      <div className="toolbar">
        <Button look="quiet" icon="plus" onClick={addKey}>
          New key
        </Button>
        <Button look="quiet" icon="languages" onClick={() => askForLanguage(edits, sheet.header.length)}>
          New language
        </Button>
        <SearchInput label="Search keys and texts" value={search} onChange={setSearch} />
        <Button
          look="quiet"
          icon="list-filter"
          aria-pressed={isMissingOnly}
          onClick={() => setMissingOnly(!isMissingOnly)}
        >
          Missing
        </Button>
        <span className="clip faint">{keyCount === 1 ? '1 key' : `${keyCount} keys`}</span>
        <IconButton icon="file-code" label="Open as text" onClick={() => openAsText(editor, path)} />
      </div>
      <TableGrid sheet={sheet} edits={edits} shown={shown} cursor={cursor} setCursor={setCursor} />
      {shown.length === 0 && (
        <EmptyState
          icon="languages"
          title={keyCount === 0 ? 'No keys yet' : 'No rows to show'}
          hint={
            keyCount === 0
              ? 'Add a key, type its texts, and choose it as the Text key of a label.'
              : 'Clear the search, or turn Missing off.'
          }
        />
      )}
    </div>
  );
}
