import './assets.css';
import { fileNameOf, folderOf, SETTINGS_PATH } from '@diorama/engine/document/paths';
import { type KeyboardEvent, type MouseEvent, type PointerEvent, type ReactNode, useState } from 'react';
import { useEditor, useEditorState, useFileChanges } from '../editor/context';
import type { Editor } from '../editor/editor';
import { fileIcon, inspectFile, openAsText, openFile } from '../editor/navigation';
import { Button, EmptyState, SearchInput } from '../ui/controls';
import { carry } from '../ui/drag-drop';
import { useEvents } from '../ui/hooks';
import { Icon } from '../ui/Icon';
import { anchorOf, type MenuEntry, openMenu } from '../ui/menu';
import { trackPress } from '../ui/pointer-drag';
import { newFileMenu } from './new-file';
import { Thumbnail } from './Thumbnail';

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
  return [...[...new Set(folders)].sort(byName), ...inside.filter((path) => folderOf(path) === folder).sort(byName)];
}

function fileMenu(editor: Editor, file: string): MenuEntry[] {
  const entries: MenuEntry[] = [{ label: 'Open', icon: 'external-link', run: () => openFile(editor, file) }];
  const kind = editor.project.files.get(file)?.kind;
  if (kind === 'scene' || kind === 'data')
    entries.push({ label: 'Open as text', icon: 'braces', run: () => openAsText(editor, file) });
  const mainScene = editor.project.registry.settingsFields.mainScene;
  if (mainScene.kind === 'asset' && mainScene.accepts.some((suffix) => file.endsWith(suffix))) {
    const command = { op: 'setData', file: SETTINGS_PATH, field: 'mainScene', value: file } as const;
    const run = (): void => void editor.edit('Set the main scene', [command], SETTINGS_PATH);
    entries.push({
      label: 'Make it the main scene',
      icon: 'flag',
      disabled: editor.index.settings.mainScene === file,
      run,
    });
  }
  return [...entries, { label: 'Copy path', icon: 'copy', run: () => void navigator.clipboard.writeText(file) }];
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

function Tile({
  path,
  isFirst,
  openFolder,
}: {
  path: string;
  isFirst: boolean;
  openFolder(path: string): void;
}): ReactNode {
  const editor = useEditor();
  const isSelected = useEditorState((state) => state.inspectedFile === path);
  const isFolder = path.endsWith('/');
  const name = fileNameOf(isFolder ? path.slice(0, -1) : path);
  const dot = isFolder ? -1 : name.indexOf('.', 1);
  const open = (): void => (isFolder ? openFolder(path) : openFile(editor, path));
  const press = (event: PointerEvent): void => {
    if (isFolder || event.button !== 0) return;
    // Inspecting waits for the release, so that a drag leaves the fields it may be aimed at on show.
    trackPress(
      event,
      () => carry({ kind: 'files', paths: [path] }, name, fileIcon(editor, path)),
      () => inspectFile(editor, path),
    );
  };
  const showMenu = (event: MouseEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (!isFolder) openMenu(anchorOf(event), fileMenu(editor, path));
  };
  return (
    <div
      className="asset"
      role="option"
      aria-label={name}
      aria-selected={isSelected}
      title={path}
      tabIndex={isFirst ? 0 : -1}
      onPointerDown={press}
      onDoubleClick={open}
      onContextMenu={showMenu}
      onKeyDown={(event) => event.key === 'Enter' && open()}
    >
      <span className={`asset-picture ${isFolder ? 'folder' : ''}`}>
        {isFolder ? <Icon name="folder" size={30} /> : <Thumbnail editor={editor} path={path} size={50} />}
        {editor.project.isDirty(path) && <span className="dirty-mark" />}
      </span>
      <span className="clip">{dot < 0 ? name : name.slice(0, dot)}</span>
      <small className="clip faint">{dot < 0 ? 'folder' : name.slice(dot + 1).replace(/\.json$/, '')}</small>
    </div>
  );
}

export function AssetsPanel(): ReactNode {
  const editor = useEditor();
  useFileChanges();
  useEvents(editor.project.historyChanges);
  const [folder, setFolder] = useState('/');
  const [search, setSearch] = useState('');
  const entries = entriesOf([...editor.project.files.keys()], folder, search);
  const crumbs = Array.from(folder.matchAll(/\//g), (slash) => folder.slice(0, slash.index + 1));
  const showNewMenu = (event: MouseEvent): void => {
    event.preventDefault();
    openMenu(anchorOf(event), newFileMenu(editor, folder));
  };
  return (
    <div className="panel">
      <div className="toolbar">
        <nav className="crumbs grow" aria-label="Folder">
          {crumbs.map((crumb) => (
            <Button
              key={crumb}
              look="quiet"
              icon={crumb === '/' ? 'folder-root' : 'chevron-right'}
              onClick={() => setFolder(crumb)}
            >
              {crumb === '/' ? 'Project' : fileNameOf(crumb.slice(0, -1))}
            </Button>
          ))}
        </nav>
        <SearchInput label="Search assets" value={search} onChange={setSearch} />
        <Button icon="plus" onClick={(event) => openMenu(anchorOf(event.currentTarget), newFileMenu(editor, folder))}>
          New
        </Button>
      </div>
      {entries.length === 0 ? (
        <EmptyState
          icon="folder-open"
          title={search ? 'No file matches' : 'This folder is empty'}
          hint="Make a file with New, or copy pictures into the project's folder."
        />
      ) : (
        <div
          className="panel-body assets"
          role="listbox"
          aria-label="Assets"
          onKeyDown={moveFocus}
          onContextMenu={showNewMenu}
        >
          {entries.map((path, i) => (
            <Tile key={path} path={path} isFirst={i === 0} openFolder={setFolder} />
          ))}
        </div>
      )}
    </div>
  );
}
