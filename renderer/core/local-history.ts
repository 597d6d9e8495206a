import { toBase64 } from '@diorama/engine/base/base64';
import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import { isDocumentPath } from '@diorama/engine/document/io/project-file';
import type { Version } from '@diorama/engine/host/versions';
import { createStore } from 'zustand';
import { readVersion } from '../host/server';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { ASSETS_HISTORY } from './file-edits';
import { showPanel } from './navigation';
import { perEditor } from './per-editor';

export const LOCAL_HISTORY_PANEL = 'localHistory';

/** What the Local History panel's search box holds. */
export const localHistorySearch = perEditor(() => createStore<string>(() => ''));

/** Opens the panel on one file, or on the files of a folder. */
export function showLocalHistory(editor: Editor, path: string): void {
  localHistorySearch(editor).setState(path, true);
  showPanel(editor, LOCAL_HISTORY_PANEL);
}

/** As one undo step. Like any other edit, it reaches the disk when it is saved. */
export async function restoreVersion(editor: Editor, { id, path }: Version): Promise<void> {
  const { project, disk, session } = editor;
  try {
    const [bytes] = await Promise.all([readVersion(session.project.id, id), project.hold([path], disk.readAsset)]);
    // A file with no tab of its own, or none once this is undone, has no undo list that the user could get to.
    const owner = project.files.has(path) && isDocumentPath(project.registry, path) ? path : ASSETS_HISTORY;
    const command = { op: 'createFile', file: path, base64: toBase64(bytes), replace: true } as const;
    if (editor.edit(`Restore ${fileNameOf(path)}`, [command], owner).ok)
      toast('info', `Restored ${fileNameOf(path)}. Save to keep it, or undo.`);
  } catch (error) {
    toast('error', `${path} was not restored. ${messageOf(error)}`);
  }
}
