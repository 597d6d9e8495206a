import { naturalOrder } from '@diorama/engine/base/natural-order';
import { folderOf } from '@diorama/engine/base/paths';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useEditor } from '../../core/context';
import { nameOfEntry } from '../../core/file-edits';
import { Icon } from '../../ui/Icon';
import { useFolderDrop } from './AssetTile';

/** CSS pixels. */
const [INDENT, ROW_HEIGHT] = [12, 22];

/** By folder, the folders in it. */
function subfoldersOf(paths: readonly string[]): Map<string, string[]> {
  const found = new Map<string, string[]>([['/', []]]);
  const add = (folder: string): void => {
    if (found.has(folder)) return;
    const parent = folderOf(folder.slice(0, -1));
    found.set(folder, []);
    add(parent);
    found.get(parent)?.push(folder);
  };
  for (const path of paths) add(folderOf(path));
  for (const list of found.values()) list.sort(naturalOrder);
  return found;
}

interface RowProps {
  folder: string;
  isCurrent: boolean;
  /** Undefined with no folder in it. */
  isOpen: boolean | undefined;
  top: number;
  setOpen(isOpen: boolean): void;
  /** Goes to the row above, with -1, or to the one below. */
  step(by: number): void;
}

function FolderRow({ folder, isCurrent, isOpen, top, setOpen, step }: RowProps): ReactNode {
  const { store } = useEditor();
  const row = useRef<HTMLDivElement>(null);
  useFolderDrop(row, folder);
  const depth = folder.split('/').length - 2;
  const keyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (key === 'ArrowUp' || key === 'ArrowDown') {
      event.preventDefault();
      step(key === 'ArrowUp' ? -1 : 1);
    }
    if (key === 'ArrowLeft' || key === 'ArrowRight') setOpen(key === 'ArrowRight');
  };
  return (
    <div
      ref={row}
      className="folder-row"
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={isCurrent}
      tabIndex={isCurrent ? 0 : -1}
      style={{ top, height: ROW_HEIGHT, paddingLeft: depth * INDENT }}
      onClick={({ target }) =>
        (target as Element).closest('.folder-twisty') ? setOpen(!isOpen) : store.setState({ assetFolder: folder })
      }
      onKeyDown={keyDown}
    >
      <span className="folder-twisty">
        {isOpen !== undefined && <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={13} />}
      </span>
      <Icon name="folder" />
      <span className="clip">{folder === '/' ? 'Project' : nameOfEntry(folder)}</span>
    </div>
  );
}

/** The way to the `current` folder is always unfolded. Only the rows near the view are in the page. */
export function FolderTree({ paths, current }: { paths: readonly string[]; current: string }): ReactNode {
  const { store } = useEditor();
  const tree = useRef<HTMLDivElement>(null);
  const subfolders = useMemo(() => subfoldersOf(paths), [paths]);
  const [folds, setFolds] = useState<Record<string, boolean>>({});
  const rows = useMemo(() => {
    const rowsFrom = (folder: string): Pick<RowProps, 'folder' | 'isOpen'>[] => {
      const inside = subfolders.get(folder) ?? [];
      const isOpen =
        folder === current ? (folds[folder] ?? true) : current.startsWith(folder) || folds[folder] === true;
      return [{ folder, isOpen: inside.length > 0 ? isOpen : undefined }, ...(isOpen ? inside.flatMap(rowsFrom) : [])];
    };
    return rowsFrom('/');
  }, [subfolders, folds, current]);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const cursor = rows.findIndex(({ folder }) => folder === current);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the current folder.
  useLayoutEffect(() => {
    const row = tree.current?.querySelector<HTMLElement>('[aria-selected=true]');
    row?.scrollIntoView({ block: 'nearest' });
    if (tree.current?.contains(document.activeElement)) row?.focus();
  }, [current]);
  // The current row stays wherever it is, or the keys would be lost by scrolling.
  const shown = [...new Set([...list.getVirtualItems().map(({ index }) => index), cursor])]
    .filter((i) => rows[i])
    .sort((a, b) => a - b);
  return (
    <div ref={tree} className="folder-tree" role="tree" aria-label="Folders">
      <div className="folder-rows" style={{ height: rows.length * ROW_HEIGHT }}>
        {shown.map((i) => (
          <FolderRow
            key={rows[i].folder}
            {...rows[i]}
            top={i * ROW_HEIGHT}
            isCurrent={i === cursor}
            setOpen={(value) => setFolds({ ...folds, [rows[i].folder]: value })}
            step={(by) => store.setState({ assetFolder: (rows[i + by] ?? rows[i]).folder })}
          />
        ))}
      </div>
    </div>
  );
}
