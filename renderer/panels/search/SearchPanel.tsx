import './search.css';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../../core/context';
import { usePanelScope } from '../../core/use-scope';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import { counted } from '../../ui/format';
import { MAX_LISTED, type Results } from './matching';
import { projectSearchOf } from './project-search';
import { SearchResults } from './SearchResults';

const SWITCHES = [
  ['matchesCase', 'case-sensitive', 'Match case'],
  ['isWholeWord', 'whole-word', 'Whole words'],
  ['isRegex', 'regex', 'Regular expression'],
] as const;

function summaryOf({ count, files }: Results): string {
  const unlisted = count > MAX_LISTED ? `. The first ${MAX_LISTED.toLocaleString('en')} are listed` : '';
  return `${counted(count, 'result')} in ${counted(files.length, 'file')}${unlisted}`;
}

export function SearchPanel(): ReactNode {
  const editor = useEditor();
  const search = projectSearchOf(editor);
  const { query, replacement, results, failure, isSearching, undoTarget, focusRequests } = useStore(search.store);
  const [field, list] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  const focusField = (): void => {
    field.current?.focus();
    field.current?.select();
  };
  usePanelScope({ history: undoTarget, edits: () => ({ search: focusField }) });
  // biome-ignore lint/correctness/useExhaustiveDependencies: each request is answered once, after the dock has moved the focus.
  useEffect(() => {
    const frame = focusRequests > 0 ? requestAnimationFrame(focusField) : 0;
    return () => {
      cancelAnimationFrame(frame);
    };
  }, [focusRequests]);
  useEffect(() => {
    search.refresh();
    return editor.index.changes.subscribe(() => search.refresh());
  }, [editor, search]);

  const hasResults = results !== undefined && results.count > 0;
  const toResults = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    list.current?.focus();
  };
  const replaceAll = async (): Promise<void> => {
    await search.replace();
    // The button is about to be disabled, and Undo should still reach this panel.
    field.current?.closest<HTMLElement>('.search-panel')?.focus();
  };
  return (
    <div className="panel search-panel" tabIndex={-1}>
      <div className="toolbar search-fields">
        <div className="input search-query">
          <input
            ref={field}
            aria-label="Find"
            placeholder="Find"
            aria-invalid={failure !== undefined}
            spellCheck={false}
            value={query.text}
            onChange={(event) => search.change({ text: event.target.value })}
            onKeyDown={toResults}
          />
          {SWITCHES.map(([name, icon, label]) => (
            <IconButton
              key={name}
              small
              {...{ icon, label, pressed: query[name] }}
              onClick={() => search.change({ [name]: !query[name] })}
            />
          ))}
        </div>
        <div className="input">
          <input
            aria-label="Replace with"
            placeholder="Replace with"
            spellCheck={false}
            value={replacement}
            onChange={(event) => search.change({}, event.target.value)}
          />
        </div>
        <div className="input">
          <input
            aria-label="In files"
            placeholder="In files: *.lua, !old/"
            spellCheck={false}
            value={query.files}
            onChange={(event) => search.change({ files: event.target.value })}
          />
        </div>
        <Button disabled={!hasResults} onClick={replaceAll}>
          Replace All
        </Button>
      </div>
      {hasResults && (
        <p className="search-summary faint" role="status" aria-busy={isSearching}>
          {summaryOf(results)}
        </p>
      )}
      {hasResults && <SearchResults ref={list} results={results} showsReplacement={replacement !== ''} />}
      {failure && <EmptyState icon="circle-exclamation-point" title="This search cannot run" hint={failure} />}
      {results?.count === 0 && (
        <EmptyState
          icon="text-search"
          title="No results"
          hint="Check the spelling, the three switches and the files."
        />
      )}
      {!results && !failure && (
        <EmptyState
          icon="text-search"
          title={isSearching ? 'Searching…' : 'Find in the project'}
          hint="Look through every script, scene and text file, open or not."
        />
      )}
    </div>
  );
}
