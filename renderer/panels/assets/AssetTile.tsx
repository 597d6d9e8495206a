import { folderOf } from '@diorama/engine/base/paths';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import { type FunctionComponent, memo, type RefObject, useRef } from 'react';
import { useEditor } from '../../core/context';
import { isFolder, moveInto, nameOfEntry } from '../../core/file-edits';
import { Thumbnail } from '../../core/Thumbnail';
import { useDropZone } from '../../ui/drag-drop';
import { Icon } from '../../ui/Icon';
import { useSceneThumbnail } from './scene-thumbnails';

/** Lets files be dragged into the folder that an element stands for. */
export function useFolderDrop(element: RefObject<Element | null>, folder: string): void {
  const editor = useEditor();
  useDropZone(element, {
    offer(cargo) {
      if (cargo.kind !== 'files' || !isFolder(folder)) return undefined;
      const moving = cargo.paths.filter(
        (path) => !folder.startsWith(path) && path.replace(/\/$/, '') !== folder + nameOfEntry(path),
      );
      return moving.length > 0
        ? { hint: `Move to ${folder}`, drop: () => moveInto(editor, moving, folder) }
        : undefined;
    },
  });
}

interface AssetTileProps {
  path: string;
  /** Undefined for a folder. A file that changes on disk gets another record. */
  file: ProjectFile | undefined;
  /** Its row and column, when not all tiles are in the page. */
  gridArea: string | undefined;
  /** It is a row of a list. */
  isList: boolean;
  /** The folder that Assets is showing. A row names its own only if that is another. */
  shownFolder: string;
  isSelected: boolean;
  isCut: boolean;
  isDirty: boolean;
  isTabStop: boolean;
}

/** Presses and keys are handled by the list, which finds the tile through `data-path`. It renders only when a prop changes. */
export const AssetTile: FunctionComponent<AssetTileProps> = memo(
  ({ path, file, gridArea, isList, shownFolder, isSelected, isCut, isDirty, isTabStop }) => {
    const editor = useEditor();
    const tile = useRef<HTMLDivElement>(null);
    useFolderDrop(tile, path);
    const scenePicture = useSceneThumbnail(path, file?.kind === 'scene' && !isList);
    const name = nameOfEntry(path);
    const folder = folderOf(path.replace(/\/$/, ''));
    const dot = isFolder(path) ? -1 : name.indexOf('.', 1);
    const ending = dot < 0 ? 'file' : name.slice(dot + 1).replace(/\.json$/, '');
    return (
      <div
        ref={tile}
        className="asset"
        role="option"
        aria-label={name}
        aria-selected={isSelected}
        data-path={path}
        data-cut={isCut}
        title={path}
        style={{ gridArea }}
        tabIndex={isTabStop ? 0 : -1}
      >
        <span className={`asset-picture ${isFolder(path) ? 'folder' : ''}`}>
          {scenePicture && <img className="scene-thumbnail" src={scenePicture} alt="" draggable={false} />}
          {isFolder(path) ? (
            <Icon name="folder" size={isList ? 15 : 30} />
          ) : (
            <Thumbnail editor={editor} path={path} size={isList || scenePicture ? 17 : 50} />
          )}
          {isDirty && <span className="dirty-mark" />}
        </span>
        <span className="clip">{dot < 0 ? name : name.slice(0, dot)}</span>
        <small className="clip faint">{isFolder(path) ? 'folder' : ending}</small>
        {isList && folder !== shownFolder && <small className="clip faint">{folder}</small>}
      </div>
    );
  },
);
