import { hasSuffix, PREFAB_SUFFIX, pathFault, SCENE_SUFFIX, SETTINGS_PATH } from '@diorama/engine/base/paths';
import { promptMakeVariant } from '../../core/editing/make-variant';
import type { Editor } from '../../core/editor';
import { ASSETS_HISTORY, isFolder, showUsages } from '../../core/file-edits';
import { showLocalHistory } from '../../core/local-history';
import { entriesFor } from '../../core/menus';
import { openAsText, openFile } from '../../core/navigation';
import { askForText } from '../../ui/dialog';
import type { MenuEntry } from '../../ui/menu';
import { newFileMenu } from './new-file';

/** For the entries that are selected. */
export function entryMenu(editor: Editor, paths: string[]): MenuEntry[] {
  const edits = entriesFor(editor, ['edit.cut', 'edit.copy', 'edit.duplicate', 'edit.rename', 'edit.delete']);
  const [file] = paths;
  if (paths.length > 1) return edits;
  const kind = editor.project.files.get(file)?.kind;
  const makeMain = (): void =>
    void editor.edit(
      'Set the main scene',
      [{ op: 'setData', file: SETTINGS_PATH, field: 'mainScene', value: file }],
      ASSETS_HISTORY,
    );
  const entries: (MenuEntry | false)[] = [
    !isFolder(file) && { label: 'Open', icon: 'external-link', run: () => openFile(editor, file) },
    (kind === 'scene' || kind === 'data') && {
      label: 'Open as Text',
      icon: 'braces',
      run: () => openAsText(editor, file),
    },
    hasSuffix(file, [SCENE_SUFFIX]) && {
      label: 'Make It the Main Scene',
      icon: 'flag',
      disabled: editor.index.settings.mainScene === file,
      run: makeMain,
    },
    kind === 'scene' &&
      hasSuffix(file, [PREFAB_SUFFIX]) && {
        label: 'Make Variant…',
        icon: 'git-branch',
        run: () => promptMakeVariant(editor, file),
      },
    { label: 'Find Usages', icon: 'search', run: () => showUsages(editor, file) },
    { label: 'Local History', icon: 'rotate-ccw-clock', run: () => showLocalHistory(editor, file) },
    'separator',
    ...edits,
  ];
  return entries.filter((entry) => entry !== false);
}

/** What can be made in a folder. */
export function folderMenu(editor: Editor, folder: string): MenuEntry[] {
  const promptFolder = (): void =>
    void askForText('New folder', {
      label: 'Name',
      initial: '',
      confirm: 'Create',
      submit(name) {
        const fault = pathFault(folder + name);
        if (!fault) editor.store.setState(({ newFolders }) => ({ newFolders: [...newFolders, `${folder}${name}/`] }));
        return fault;
      },
    });
  return [
    { label: 'Folder', icon: 'folder-plus', run: promptFolder },
    ...entriesFor(editor, ['file.addFiles']),
    'separator',
    ...newFileMenu(editor, folder),
  ];
}
