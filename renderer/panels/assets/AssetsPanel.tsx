import './assets.css';
import { folderOf } from '@diorama/engine/base/paths';
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  type SyntheticEvent,
  useRef,
  useState,
} from 'react';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import { deleteFiles, isFolder, nameOfEntry, promptRename } from '../../core/file-edits';
import { fileIcon, inspectFile, openFile } from '../../core/navigation';
import { Button, EmptyState, SearchInput } from '../../ui/controls';
import { carry } from '../../ui/drag-drop';
import { counted } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { anchorOf, openMenu } from '../../ui/menu';
import { trackPress } from '../../ui/pointer-drag';
import { AssetTile, useFolderDrop } from './AssetTile';
import { entryMenu, folderMenu } from './asset-menus';

const MAX_SEARCH_RESULTS = 300;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Folders end in a slash, and come first. */
function entriesOf(paths: string[], folder: string, search: string): string[] {
  const query = search.trim().toLowerCase();
  if (query !== '')
    return paths
      .filter((path) => path.toLowerCase().includes(query))
      .sort(byName)
      .slice(0, MAX_SEARCH_RESULTS);
  const inside = paths.filter((path) => path.startsWith(folder));
  const folders = inside
    .filter((path) => folderOf(path) !== folder)
    .map((path) => path.slice(0, path.indexOf('/', folder.length) + 1));
  return [
    ...[...new Set(folders)].sort(byName),
    ...inside.filter((path) => folderOf(path) === folder && path !== folder).sort(byName),
  ];
}

/** Arrow keys move among the tiles as they are laid out. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const tiles = [...event.currentTarget.children] as HTMLElement[];
  const columns = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  tiles[tiles.indexOf(event.target as HTMLElement) + step]?.focus();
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
      {folder === '/' ? 'Project' : nameOfEntry(folder)}
    </Button>
  );
}

export function AssetsPanel(): ReactNode {
  const editor = useEditor();
  useFileChanges();
  useEvents(editor.project.historyChanges);
  const folder = useEditorState((state) => state.assetFolder);
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const newFolders = useEditorState((state) => state.newFolders);
  const entries = entriesOf([...editor.project.files.keys(), ...newFolders], folder, search);
  const selection = chosen.filter((path) => entries.includes(path));
  /** What an action on a tile applies to: the selection if the tile is in it. */
  const groupOf = (path: string): string[] => (selection.includes(path) ? selection : [path]);
  const newMenu = folderMenu(editor, folder);

  const open = (path: string | undefined): void => {
    if (path === undefined) return;
    if (isFolder(path)) {
      setSearch('');
      editor.store.setState({ assetFolder: path });
    } else {
      openFile(editor, path);
    }
  };
  // Choosing waits for the release, so that a drag leaves the fields that it may be aimed at on show.
  const press = (event: PointerEvent): void => {
    const path = pathAt(event);
    if (path === undefined || event.button !== 0) return;
    const paths = groupOf(path);
    const [from, to] = [entries.indexOf(selection[0] ?? path), entries.indexOf(path)].sort((a, b) => a - b);
    const click = (): void => {
      if (event.shiftKey) setChosen(entries.slice(from, to + 1));
      else if (event.ctrlKey || event.metaKey)
        setChosen(selection.includes(path) ? selection.filter((other) => other !== path) : [...selection, path]);
      else setChosen([path]);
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
    if (path !== undefined) setChosen(groupOf(path));
    openMenu(anchorOf(event), path === undefined ? newMenu : entryMenu(editor, groupOf(path)));
  };
  const keyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const path = pathAt(event);
    if (path === undefined) return;
    moveFocus(event);
    if (event.key === 'Enter') open(path);
    else if (event.key === 'F2') void promptRename(editor, path);
    else if (event.key === 'Delete' || event.key === 'Backspace') void deleteFiles(editor, groupOf(path));
    else return;
    event.preventDefault();
  };

  return (
    <div className="panel">
      <div className="toolbar">
        <nav className="crumbs grow" aria-label="Folder">
          {Array.from(folder.matchAll(/\//g), (slash) => folder.slice(0, slash.index + 1)).map((crumb) => (
            <Crumb key={crumb} folder={crumb} />
          ))}
        </nav>
        <SearchInput label="Search assets" value={search} onChange={setSearch} />
        {/* The menu is too long to fit above or below the button, so it opens beside it. */}
        <Button icon="plus" onClick={(event) => openMenu({ ...anchorOf(event.currentTarget), height: 0 }, newMenu)}>
          New
        </Button>
      </div>
      {entries.length === 0 ? (
        <EmptyState
          icon="folder-open"
          title={search ? 'No file matches' : 'This folder is empty'}
          hint="Make a file with New, or drop files here from your desktop."
        />
      ) : (
        <div
          className="panel-body assets"
          role="listbox"
          aria-label="Assets"
          aria-multiselectable
          onPointerDown={press}
          onDoubleClick={(event) => open(pathAt(event))}
          onKeyDown={keyDown}
          onContextMenu={showMenu}
        >
          {entries.map((path) => (
            <AssetTile
              key={path}
              path={path}
              isSelected={selection.includes(path)}
              isTabStop={path === (selection[0] ?? entries[0])}
            />
          ))}
        </div>
      )}
    </div>
  );
}
