import './sheet.css';
import { keyOf, lineCountOf, type Row, readSheet, type Sheet } from '@diorama/engine/document/io/sheet';
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { useEditor, useFileChanges } from '../../core/context';
import { openAsText } from '../../core/navigation';
import { usePanelScope } from '../../core/use-scope';
import { Button, EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { askForText } from '../../ui/dialog';
import { type Cursor, SheetGrid, type SheetLook } from './SheetGrid';
import type { SheetEdits } from './sheet-edits';

export function useSheet(path: string): Sheet {
  useFileChanges();
  const file = useEditor().project.files.get(path);
  return useMemo(() => readSheet(file?.kind === 'text' ? file.text : ''), [file]);
}

/** The indexes of the rows to show. With `lookOf`, only those that have something to mend. */
function rowsMatching(sheet: Sheet, search: string, lookOf?: SheetLook['lookOf']): number[] {
  const query = search.trim().toLowerCase();
  const matches = (row: Row): boolean =>
    row.some((cell) => cell !== '' && (query === '' || cell.toLowerCase().includes(query))) &&
    (!lookOf || sheet.header.some((_, column) => lookOf(row, column).state));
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

interface SheetViewProps extends SheetLook {
  path: string;
  sheet: Sheet;
  edits: SheetEdits;
  icon: string;
  /** The toolbar's button for a new column. */
  columnButton: ReactNode;
  /** Names the switch that leaves only the rows with something to mend. */
  faultyLabel: string;
  emptyHint: string;
}

/** A CSV table, as a grid of keys and columns. `lookOf` must stay the same while the sheet does. */
export function SheetView({
  path,
  sheet,
  edits,
  icon,
  columnButton,
  faultyLabel,
  emptyHint,
  ...look
}: SheetViewProps): ReactNode {
  const editor = useEditor();
  const panel = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState('');
  const [isFaultyOnly, setFaultyOnly] = useState(false);
  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 1 });
  const shown = useMemo(
    () => rowsMatching(sheet, search, isFaultyOnly ? look.lookOf : undefined),
    [sheet, search, isFaultyOnly, look.lookOf],
  );
  usePanelScope({ history: path, edits: () => ({ search: () => panel.current?.querySelector('input')?.focus() }) });

  const goTo = useCallback((row: number): void => {
    setSearch('');
    setFaultyOnly(false);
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
        <Button onClick={() => openAsText(editor, path, sheet.fault?.line)}>Open as Text</Button>
      </EmptyState>
    );
  }
  const keyCount = sheet.rows.filter(keyOf).length;
  return (
    <div ref={panel} className="panel sheet-panel">
      <div className="toolbar">
        <Button look="quiet" icon="plus" onClick={addKey}>
          New key
        </Button>
        {columnButton}
        <SearchInput label="Search keys and texts" value={search} onChange={setSearch} />
        <Button
          look="quiet"
          icon="list-filter"
          aria-pressed={isFaultyOnly}
          onClick={() => setFaultyOnly(!isFaultyOnly)}
        >
          {faultyLabel}
        </Button>
        <span className="clip faint">{keyCount === 1 ? '1 key' : `${keyCount} keys`}</span>
        <IconButton icon="file-code" label="Open as text" onClick={() => openAsText(editor, path)} />
      </div>
      <SheetGrid {...look} sheet={sheet} edits={edits} shown={shown} cursor={cursor} setCursor={setCursor} />
      {shown.length === 0 && (
        <EmptyState
          icon={icon}
          title={keyCount === 0 ? 'No keys yet' : 'No rows to show'}
          hint={keyCount === 0 ? emptyHint : `Clear the search, or turn ${faultyLabel} off.`}
        />
      )}
    </div>
  );
}
