import { AssetGrid } from './AssetGrid';
import './assets.css';
import { naturalOrder } from '@diorama/engine/base/natural-order';
import { folderOf } from '@diorama/engine/base/paths';
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  type SyntheticEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import { ASSETS_HISTORY, isFolder, nameOfEntry } from '../../core/file-edits';
import { entriesFor } from '../../core/menus';
import { fileIcon, inspectFile, openFile } from '../../core/navigation';
import { usePanelScope } from '../../core/use-scope';
import { setPreferences, usePreferences } from '../../host/preferences';
import { Button, EmptyState, IconButton, SearchInput } from '../../ui/controls';
import { carry } from '../../ui/drag-drop';
import { counted } from '../../ui/format';
import { useReading } from '../../ui/hooks';
import { anchorOf, type MenuEntry, openMenu } from '../../ui/menu';
import { trackPress } from '../../ui/pointer-drag';
import { useFolderDrop } from './AssetTile';
import { assetEdits } from './asset-edits';
import { FILTERS, type Filter, kindOf, useUnusedFiles } from './asset-filters';
import { entryMenu, folderMenu } from './asset-menus';
import { FolderTree } from './FolderTree';

const MAX_SEARCH_RESULTS = 300;

/** Folders end in a slash, and come first. A filter lists the files in the folder and in all beneath it. */
function entriesOf(paths: string[], folder: string, search: string, passes?: (path: string) => boolean): string[] {
  const query = search.trim().toLowerCase();
  if (passes)
    return paths
      .filter((path) => path.startsWith(folder) && path.toLowerCase().includes(query) && passes(path))
      .sort(naturalOrder);
  if (query !== '')
    return paths
      .filter((path) => path.toLowerCase().includes(query))
      .sort(naturalOrder)
      .slice(0, MAX_SEARCH_RESULTS);
  const inside = paths.filter((path) => path.startsWith(folder));
  const folders = inside
    .filter((path) => folderOf(path) !== folder)
    .map((path) => path.slice(0, path.indexOf('/', folder.length) + 1));
  return [
    ...[...new Set(folders)].sort(naturalOrder),
    ...inside.filter((path) => folderOf(path) === folder && path !== folder).sort(naturalOrder),
  ];
}

const pathAt = ({ target }: SyntheticEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[data-path]')?.dataset.path;

function Crumb({ folder }: { folder: string }): ReactNode {
  const { store } = useEditor();
  const button = useRef<HTMLButtonElement>(null);
  useFolderDrop(button, folder);
  return (
    <Button
      ref={button}
      look="quiet"
      icon={folder === '/' ? 'folder-root' : 'chevron-right'}
      onClick={() => store.setState({ assetFolder: folder })}
    >
      <span className="clip">{folder === '/' ? 'Project' : nameOfEntry(folder)}</span>
    </Button>
  );
}

export function AssetsPanel(): ReactNode {
  const editor = useEditor();
  const fileChanges = useFileChanges();
  const folder = useEditorState((state) => state.assetFolder);
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const [revealed, setRevealed] = useState<string[]>();
  const [cut, setCut] = useState<string[]>([]);
  const panel = useRef<HTMLDivElement>(null);
  const newFolders = useEditorState((state) => state.newFolders);
  const { project } = editor;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the counter stands for changes inside `project`.
  const paths = useMemo(() => [...project.files.keys(), ...newFolders], [project, fileChanges, newFolders]);
  const [filter, setFilter] = useState<Filter>('All files');
  const unused = useUnusedFiles(filter === 'Unused files');
  const entries = useMemo(() => {
    const passes = (path: string): boolean =>
      filter === 'Unused files' ? !!unused?.has(path) : kindOf(path) === filter;
    return entriesOf(paths, folder, search, filter === 'All files' ? undefined : passes);
  }, [paths, folder, search, filter, unused]);
  const isList = usePreferences((preferences) => preferences.listsAssets);
  const showsTree = usePreferences((preferences) => preferences.showFolderTree);
  const filterMenu = FILTERS.map((label) => ({ label, checked: label === filter, run: () => setFilter(label) }));
  const isLooking = filter === 'Unused files' && !unused;
  const nothing = filter === 'All files' ? 'This folder is empty' : `No ${filter.toLowerCase()} in this folder`;
  const listed = useMemo(() => new Set(entries), [entries]);
  useReading(project.historyChanges, () =>
    project
      .dirtyPaths()
      .filter((path) => listed.has(path))
      .join('\n'),
  );
  const selection = chosen.filter((path) => listed.has(path));
  /** What an action on a tile applies to: the selection if the tile is in it. */
  const groupOf = (path: string): string[] => (selection.includes(path) ? selection : [path]);
  const newMenu = folderMenu(editor, folder);
  const reveal = (shown: string[]): void => {
    setChosen(shown);
    setRevealed(shown);
  };
  usePanelScope({
    history: ASSETS_HISTORY,
    edits: () => ({
      ...assetEdits(editor, { folder, entries, selection, select: setChosen, reveal, cut, setCut }),
      search: () => panel.current?.querySelector('input')?.select(),
    }),
  });

  /** A range runs from the first of the selection, which stays first. */
  const choose = (path: string, extend: boolean): void => {
    const to = entries.indexOf(path);
    const from = extend ? entries.indexOf(selection[0] ?? path) : to;
    setChosen(from <= to ? entries.slice(from, to + 1) : entries.slice(to, from + 1).reverse());
  };

  const open = (path: string | undefined): void => {
    if (path === undefined) return;
    if (isFolder(path)) {
      // The tile that has the browser's focus is about to go, and the arrow keys must still work.
      panel.current?.querySelector<HTMLElement>('[role=listbox]')?.focus();
      setSearch('');
      editor.store.setState({ assetFolder: path });
    } else {
      openFile(editor, path);
    }
  };
  // Choosing waits for the release, so that a drag leaves the fields that it may be aimed at on show.
  const press = (event: PointerEvent): void => {
    const path = pathAt(event);
    const isOnBackground = path === undefined && event.nativeEvent.offsetX < event.currentTarget.clientWidth;
    if (isOnBackground) setChosen([]);
    if (path === undefined || event.button !== 0) return;
    const paths = groupOf(path);
    const click = (): void => {
      if (event.ctrlKey || event.metaKey)
        setChosen(selection.includes(path) ? selection.filter((other) => other !== path) : [...selection, path]);
      else choose(path, event.shiftKey);
      if (!isFolder(path)) inspectFile(editor, path);
    };
    const label = paths.length > 1 ? counted(paths.length, 'item') : nameOfEntry(path);
    trackPress(
      event,
      () => carry({ kind: 'files', paths }, label, isFolder(path) ? 'folder' : fileIcon(editor, path)),
      click,
    );
  };
  const showMenu = (event: MouseEvent): void => {
    const path = pathAt(event);
    event.preventDefault();
    // The menu's edits ask the scope, which has to know the new selection by then.
    if (path !== undefined) flushSync(() => setChosen(groupOf(path)));
    const pasteOrNew = (): MenuEntry[] => [...entriesFor(editor, ['edit.paste']), 'separator', ...newMenu];
    openMenu(anchorOf(event), path === undefined ? pasteOrNew() : entryMenu(editor, groupOf(path)));
  };
  const keyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.key !== 'Enter') return;
    event.preventDefault();
    open(pathAt(event));
  };
  const reach = (path: string, extend: boolean): void => {
    choose(path, extend);
    if (!isFolder(path)) inspectFile(editor, path);
  };

  return (
    <div ref={panel} className="panel">
      <div className="toolbar">
        <IconButton
          icon="folder-tree"
          label="Folder tree"
          pressed={showsTree}
          onClick={() => setPreferences({ showFolderTree: !showsTree })}
        />
        <nav className="crumbs grow" aria-label="Folder">
          {Array.from(folder.matchAll(/\//g), (slash) => folder.slice(0, slash.index + 1)).map((crumb) => (
            <Crumb key={crumb} folder={crumb} />
          ))}
        </nav>
        <SearchInput label="Search assets" value={search} onChange={setSearch} />
        <Button
          look="quiet"
          icon="list-filter"
          aria-label="Kind of file"
          aria-pressed={filter !== 'All files'}
          data-tip="Show one kind of file, or the unused ones"
          onClick={(event) => openMenu(anchorOf(event.currentTarget), filterMenu)}
        >
          {filter === 'All files' ? undefined : filter}
        </Button>
        <IconButton
          icon="list"
          label="Show as a list"
          pressed={isList}
          onClick={() => setPreferences({ listsAssets: !isList })}
        />
        {/* The menu is too long to fit above or below the button, so it opens beside it. */}
        <Button icon="plus" onClick={(event) => openMenu({ ...anchorOf(event.currentTarget), height: 0 }, newMenu)}>
          New
        </Button>
      </div>
      <div className="assets-body">
        {showsTree && <FolderTree paths={paths} current={folder} />}
        {entries.length === 0 ? (
          <EmptyState
            icon="folder-open"
            title={isLooking ? 'Looking…' : search ? 'No file matches' : nothing}
            hint={
              filter === 'All files'
                ? 'Make a file with New, or drop files here from your desktop.'
                : 'Choose All files to see the rest.'
            }
          />
        ) : (
          <AssetGrid
            key={String(isList)}
            isList={isList}
            folder={folder}
            entries={entries}
            selection={selection}
            cut={cut}
            revealsSelection={revealed === chosen}
            onReach={reach}
            onPointerDown={press}
            onDoubleClick={(event) => open(pathAt(event))}
            onKeyDown={keyDown}
            onContextMenu={showMenu}
          />
        )}
      </div>
    </div>
  );
}
