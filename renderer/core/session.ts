import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { Session } from '@diorama/engine/host/api';
import { create } from 'zustand';
import { loadPreferences } from '../host/preferences';
import { call } from '../host/server';
import { ask } from '../ui/dialog';
import { bulleted, counted } from '../ui/format';
import { dismissToasts, toast } from '../ui/toast';
import { BEFORE_LEAVING } from './contribution-points';
import { saveAll, unsavedPaths } from './disk/saving';
import { readCopiedDependencies } from './editing/pasted-dependencies';
import { Editor } from './editor';

interface SessionState {
  session?: Session;
  /** Present while a project is open. */
  editor?: Editor;
  /** Why the editor could not start. */
  failure?: string;
}

export const useSession = create<SessionState>(() => ({}));

async function enter(session: Session): Promise<void> {
  const editor = session.project ? await Editor.open({ ...session, project: session.project }) : undefined;
  useSession.getState().editor?.dispose();
  // Their buttons would act on the project that has gone.
  dismissToasts();
  useSession.setState({ session, editor, failure: undefined });
}

/** Text that does not load is only in the code editor, so neither a backup nor the history has it. Empty without any. */
function heldTextWarning({ store }: Editor): string {
  const { heldTexts } = store.getState();
  return heldTexts.length === 0 ? '' : `What you typed into ${heldTexts.join(', ')} does not load, and will be lost.`;
}

/** Joins the server whose address has been pasted over this window's. Unsaved work goes along, to be recovered. */
async function rejoin(): Promise<void> {
  const { editor } = useSession.getState();
  const [session] = await Promise.all([call('GET /api/session'), loadPreferences()]);
  if (editor && session.project?.id === editor.session.project.id) return;
  const warning = editor && heldTextWarning(editor);
  if (warning && (await ask('Join the new server?', warning, ['Join', 'Cancel'])) !== 'Join') return;
  if (editor) for (const offer of editor.contributions.all(BEFORE_LEAVING)) await offer(editor);
  if (editor && session.project?.dir === editor.session.project.dir) await editor.backups.handOver(session.project.id);
  else if (editor && unsavedPaths(editor).length > 0)
    throw new Error(`That server does not have ${editor.session.project.dir} open, and this window has unsaved work.`);
  await enter(session);
}

export async function startSession(): Promise<void> {
  window.addEventListener('hashchange', () => rejoin().catch((error) => toast('error', messageOf(error))));
  try {
    const [session] = await Promise.all([call('GET /api/session'), loadPreferences()]);
    await enter(session);
  } catch (error) {
    useSession.setState({ failure: messageOf(error) });
  }
}

/** Resolves to true once nothing would be lost by leaving the project, or the user has chosen to lose it. */
async function mayLeave(editor: Editor): Promise<boolean> {
  for (const offer of editor.contributions.all(BEFORE_LEAVING)) await offer(editor);
  const paths = unsavedPaths(editor);
  if (paths.length === 0) return true;
  const title = `Save changes to ${paths.length === 1 ? fileNameOf(paths[0]) : counted(paths.length, 'file')}?`;
  const message = `Without saving, your changes to these are kept only in Local History:\n${bulleted(paths.map(fileNameOf))}`;
  const choice = await ask(title, `${message}\n\n${heldTextWarning(editor)}`.trim(), ["Don't save", 'Cancel', 'Save']);
  if (choice === "Don't save") await editor.backups.discard();
  return choice === "Don't save" || (choice === 'Save' && (await saveAll(editor)));
}

/** Goes to the project that `request` opens, after asking about unsaved work. It throws what the server refuses. */
export async function switchProject(request: () => Promise<Session>): Promise<void> {
  const { editor } = useSession.getState();
  if (editor && !(await mayLeave(editor))) return;
  await Promise.all([editor?.backups.settled(), editor?.savedLayout.flush(), editor && readCopiedDependencies(editor)]);
  // The server ends this project's events when it opens another, which would look like a lost server.
  editor?.disk.stopWatching();
  try {
    await enter(await request());
  } catch (error) {
    // The project stays open, and "Don't save" has already removed the backup of its work.
    await editor?.backups.write();
    editor?.watchDisk();
    throw error;
  }
}

export function closeProject(): Promise<void> {
  return switchProject(() => call('POST /api/close'));
}
