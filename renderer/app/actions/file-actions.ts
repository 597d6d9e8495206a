import { fileNameOf, folderOf, SETTINGS_PATH } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { Action } from '../../core/action';
import { showWarnings } from '../../core/disk/disk';
import { saveAll } from '../../core/disk/saving';
import type { Editor } from '../../core/editor';
import { fileIcon, inspectFile, openFile } from '../../core/navigation';
import { closeProject } from '../../core/session';
import { call } from '../../host/server';
import { chooseFilesToAdd } from '../../panels/assets/add-files';
import { NEW_SCENE, promptNewFile } from '../../panels/assets/new-file';
import { showExportDialog } from '../../panels/export/ExportDialog';
import { promptImport, updateChangedImports } from '../../panels/import/prompt';
import { filePreviewOf } from '../../panels/properties/contributions';
import { promptNewProject, promptOpenProject } from '../../panels/start/project-dialogs';
import { openPicker } from '../../ui/picker';
import { toast } from '../../ui/toast';

function quickOpen(editor: Editor): void {
  const items = [...editor.project.files.keys()].sort().map((path) => ({
    label: fileNameOf(path),
    detail: folderOf(path),
    icon: fileIcon(editor, path),
    run: () => {
      openFile(editor, path);
      if (filePreviewOf(editor, path)) inspectFile(editor, path);
    },
  }));
  openPicker({ placeholder: 'Go to file', items });
}

async function setUpGitMerging({ session }: Editor): Promise<void> {
  try {
    showWarnings(await call('POST /api/git-merge', undefined, { projectId: session.project.id }));
    toast('info', 'Git now merges this project by object and field. Commit its .gitattributes.');
  } catch (error) {
    toast('error', messageOf(error));
  }
}

export const FILE_ACTIONS: Action[] = [
  { id: 'file.addFiles', label: 'Add Files…', icon: 'file-up', run: chooseFilesToAdd },
  { id: 'file.import', label: 'Import…', icon: 'import', run: promptImport },
  { id: 'file.updateImports', label: 'Update Changed Sources', icon: 'refresh-cw', run: updateChangedImports },
  { id: 'file.newScene', label: 'New Scene…', icon: 'clapperboard', run: (editor) => promptNewFile(editor, NEW_SCENE) },
  {
    id: 'file.goTo',
    label: 'Go to File…',
    icon: 'file-search',
    shortcuts: ['Mod+P'],
    worksInFields: true,
    run: quickOpen,
  },
  {
    id: 'file.save',
    label: 'Save',
    icon: 'save',
    shortcuts: ['Mod+S'],
    worksInFields: true,
    run: saveAll,
  },
  {
    id: 'file.closeTab',
    label: 'Close Tab',
    shortcuts: ['Mod+W'],
    worksInFields: true,
    isEnabled: ({ store }) => store.getState().activeDocument !== undefined,
    run: ({ store, requests }) => requests.emit({ type: 'closeTab', id: store.getState().activeDocument ?? '' }),
  },
  {
    id: 'file.export',
    label: 'Export…',
    icon: 'package-open',
    shortcuts: ['Mod+E'],
    worksInFields: true,
    run: showExportDialog,
  },
  {
    id: 'file.settings',
    label: 'Project Settings',
    icon: 'settings',
    shortcuts: ['Mod+,'],
    worksInFields: true,
    run: (editor) => openFile(editor, SETTINGS_PATH),
  },
  { id: 'file.gitMerge', label: 'Set Up Git Merging', icon: 'git-merge', run: setUpGitMerging },
  { id: 'project.new', label: 'New Project…', icon: 'folder-plus', run: () => promptNewProject() },
  {
    id: 'project.open',
    label: 'Open Project…',
    icon: 'folder-open',
    shortcuts: ['Mod+O'],
    run: () => promptOpenProject(),
  },
  { id: 'project.close', label: 'Close Project', run: () => closeProject() },
];
