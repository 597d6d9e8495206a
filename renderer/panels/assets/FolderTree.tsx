import { naturalOrder } from '@diorama/engine/base/natural-order';
import { folderOf } from '@diorama/engine/base/paths';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useEditor } from '../../core/context';
import { nameOfEntry } from '../../core/file-edits';
import { Icon } from '../../ui/Icon';
import { useFolderDrop } from './AssetTile';

/** CSS pixels. */
const INDENT = 12;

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
  setOpen(isOpen: boolean): void;
}

function FolderRow({ folder, isCurrent, isOpen, setOpen }: RowProps): ReactNode {
  const { store } = useEditor();
  const row = useRef<HTMLDivElement>(null);
  useFolderDrop(row, folder);
  const depth = folder.split('/').length - 2;
  const keyDown = ({ key, currentTarget }: KeyboardEvent<HTMLElement>): void => {
    const next = { ArrowUp: currentTarget.previousElementSibling, ArrowDown: currentTarget.nextElementSibling }[key];
    if (next instanceof HTMLElement) {
      next.focus();
      next.click();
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
      style={{ paddingLeft: depth * INDENT }}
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

/** The way to the `current` folder is always unfolded. */
export function FolderTree({ paths, current }: { paths: readonly string[]; current: string }): ReactNode {
  const subfolders = useMemo(() => subfoldersOf(paths), [paths]);
  const [folds, setFolds] = useState<Record<string, boolean>>({});
  const rowsFrom = (folder: string): ReactNode[] => {
    const inside = subfolders.get(folder) ?? [];
    const isOpen = folder === current ? (folds[folder] ?? true) : current.startsWith(folder) || folds[folder] === true;
    return [
      <FolderRow
        key={folder}
        folder={folder}
        isCurrent={folder === current}
        isOpen={inside.length > 0 ? isOpen : undefined}
        setOpen={(value) => setFolds({ ...folds, [folder]: value })}
      />,
      ...(isOpen ? inside.flatMap(rowsFrom) : []),
    ];
  };
  return (
    <div className="folder-tree" role="tree" aria-label="Folders">
      {rowsFrom('/')}
    </div>
  );
}
