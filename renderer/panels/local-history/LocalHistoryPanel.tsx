import './local-history.css';
import { fileNameOf } from '@diorama/engine/base/paths';
import { describeVersion, HISTORY_LIMITS, type Version } from '@diorama/engine/host/versions';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useId, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import { localHistorySearch } from '../../core/local-history';
import { fileIcon } from '../../core/navigation';
import { usePanelScope } from '../../core/use-scope';
import { call } from '../../host/server';
import { Button, EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { useLoaded } from './use-loaded';
import { VersionView } from './VersionView';

const ROW_PIXELS = 42;

/** With the date, unless that is today. */
function timeOf(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString()
    : date.toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}

/** A search that starts with a slash means one file or folder. Any other matches a part of a path or of a reason. */
function matches(version: Version, search: string): boolean {
  if (search.startsWith('/')) return version.path.toLowerCase().startsWith(search.toLowerCase());
  return `${version.path}\n${describeVersion(version)}`.toLowerCase().includes(search.toLowerCase());
}

interface VersionListProps {
  versions: readonly Version[];
  chosen: Version;
  choose(id: string): void;
}

function VersionList({ versions, chosen, choose }: VersionListProps): ReactNode {
  const editor = useEditor();
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const list = useVirtualizer({
    count: versions.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
  });
  const step = (event: KeyboardEvent): void => {
    const at = versions.indexOf(chosen);
    const index = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: versions.length - 1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (!versions[index]) return;
    choose(versions[index].id);
    list.scrollToIndex(index);
  };
  return (
    <div
      ref={scroller}
      className="panel-body"
      role="listbox"
      aria-label="Versions"
      aria-activedescendant={prefix + chosen.id}
      tabIndex={0}
      onKeyDown={step}
    >
      <div className="versions" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const version = versions[index];
          const isGone = !editor.project.files.has(version.path) && !fileNameOf(version.path).startsWith('.');
          return (
            // biome-ignore lint/a11y/useFocusableInteractive: The list has the focus, and names this as its active row.
            <div
              key={version.id}
              id={prefix + version.id}
              className="version"
              role="option"
              aria-selected={version === chosen}
              title={version.path}
              style={{ top: start, height: ROW_PIXELS }}
              onPointerDown={() => choose(version.id)}
            >
              <Icon name={isGone ? 'trash' : fileIcon(editor, version.path)} className="faint" />
              <span className="clip">
                {fileNameOf(version.path)} {isGone && <span className="severity-warning">deleted</span>}
              </span>
              <time className="faint" dateTime={new Date(version.time).toISOString()}>
                {timeOf(version.time)}
              </time>
              <span className="clip version-reason">{describeVersion(version)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** The earlier versions of the project's files, newest first, beside how the chosen one differs from the file now. */
export function LocalHistoryPanel(): ReactNode {
  const editor = useEditor();
  const projectId = editor.session.project.id;
  const searchStore = localHistorySearch(editor);
  const search = useStore(searchStore);
  const [onlyDeleted, setOnlyDeleted] = useState(false);
  const [chosenId, setChosenId] = useState<string>();
  const connection = useEditorState((state) => state.connection);
  const kept = useEvents(editor.disk.versionsKept);
  useFileChanges();
  const toolbar = useRef<HTMLDivElement>(null);
  // A version cannot be deleted or renamed. Undo reaches a restore, as an edit made here.
  usePanelScope({ edits: () => ({ search: () => toolbar.current?.querySelector('input')?.select() }) });
  const load = useCallback(() => call('GET /api/history', undefined, { projectId }), [projectId]);
  const { value, failure } = useLoaded(load, `${kept} ${connection}`);

  if (failure) return <EmptyState icon="unplug" title="The local history cannot be listed" hint={failure} />;
  if (!value) return <div className="panel" />;
  if (value.versions.length === 0) {
    const hint = `Each version that is saved, overwritten, deleted or not chosen is kept here for ${HISTORY_LIMITS.days} days.`;
    return <EmptyState icon="rotate-ccw-clock" title="No earlier versions yet" hint={hint} />;
  }
  const versions = value.versions.filter(
    (version) => matches(version, search.trim()) && !(onlyDeleted && editor.project.files.has(version.path)),
  );
  const chosen = versions.find(({ id }) => id === chosenId) ?? versions.at(0);
  const setSearch = (text: string): void => searchStore.setState(text, true);
  const showAll = (): void => {
    setSearch('');
    setOnlyDeleted(false);
  };
  return (
    <div className="local-history">
      <div className="panel">
        <div ref={toolbar} className="toolbar">
          <SearchInput label="Search versions" value={search} onChange={setSearch} />
          <IconButton
            icon="trash"
            label="Only deleted files"
            pressed={onlyDeleted}
            onClick={() => setOnlyDeleted(!onlyDeleted)}
          />
        </div>
        {chosen && <VersionList versions={versions} chosen={chosen} choose={setChosenId} />}
      </div>
      {chosen ? (
        <VersionView key={chosen.id} version={chosen} />
      ) : (
        <EmptyState icon="search-x" title="No versions match" hint="A file has versions once it has been saved here.">
          <Button onClick={showAll}>Show all versions</Button>
        </EmptyState>
      )}
    </div>
  );
}
