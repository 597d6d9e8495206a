import type { Unsubscribe } from '@diorama/engine/base/emitter';
import { messageOf } from '@diorama/engine/base/problem';
import { showWarnings } from '../../core/disk/disk';
import type { Editor } from '../../core/editor';
import { call } from '../../host/server';
import { interrupt } from '../../ui/dialog';
import { toast } from '../../ui/toast';
import { chooseFolder } from '../folder-picker/choose-folder';

async function askWhere({ session }: Editor): Promise<string | undefined> {
  const { id: projectId, dir: old } = session.project;
  const { dir: found } = await call('GET /api/relocate', undefined, { projectId });
  const what = found ? `has been renamed to ${found}` : 'has been moved, renamed or deleted';
  const message = `${old} ${what}. Your changes are still in this window, and can be saved once the editor is pointed at the project's folder.`;
  const choices = ['Not now', 'Choose a folder…', ...(found ? ['Use the renamed folder'] : [])];
  const choice = await interrupt("The project's folder is gone", message, choices);
  if (choice === 'Choose a folder…')
    return chooseFolder({ title: 'Locate the project', start: found ?? old, wantsProject: true });
  return choice === 'Use the renamed folder' && found ? found : undefined;
}

/** Points the editor at where its project's folder has gone, with its unsaved work and undo lists as they are. */
export async function locateProject(editor: Editor): Promise<void> {
  const { project } = editor.session;
  try {
    const dir = await askWhere(editor);
    if (dir === undefined) return;
    const answer = await call('POST /api/relocate', { dir }, { projectId: project.id });
    project.dir = answer.dir;
    editor.savedLayout.moveTo(answer.dir);
    editor.watchDisk();
    toast('info', `The project is now in ${answer.dir}.`);
    showWarnings(answer);
  } catch (error) {
    toast('error', messageOf(error));
  }
}

/** Asks once each time that the folder goes. After that the status bar offers it. */
export function offerToLocate(editor: Editor): Unsubscribe {
  return editor.store.subscribe(({ connection }, previous) => {
    if (connection === 'folderGone' && previous.connection !== connection) void locateProject(editor);
  });
}
