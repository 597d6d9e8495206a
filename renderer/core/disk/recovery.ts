import { isScenePath } from '@diorama/engine/base/paths';
import type { Backup } from '@diorama/engine/host/api';
import { strToU8, zipSync } from 'fflate';
import { interrupt } from '../../ui/dialog';
import { bulleted, counted } from '../../ui/format';
import type { Editor } from '../editor';
import { ASSETS_HISTORY } from '../file-edits';
import { openFile } from '../navigation';
import { isEmpty } from './backups';
import { recoveryCommands, stillUnsaved } from './recovery-plan';

const MAX_OPENED = 10;

async function restore(editor: Editor, backup: Backup): Promise<boolean> {
  const { project, disk } = editor;
  const { files, moves = [] } = backup;
  const { commands, replaced } = recoveryCommands(project, backup);
  await project.hold(replaced, disk.readAsset);
  const { ok } = editor.edit('Recover unsaved work', commands, moves.length > 0 ? ASSETS_HISTORY : files[0].path);
  const shown = files.filter(({ path }) => isScenePath(path) || project.files.get(path)?.kind === 'text');
  for (const { path } of ok ? shown.slice(0, MAX_OPENED) : []) openFile(editor, path);
  return ok;
}

/** Offers what a window left unsaved when it, or the server, ended. A backup goes only when it is restored or declined. */
export async function offerRecovery(editor: Editor): Promise<void> {
  const { backups, disk } = editor;
  for (const leftover of await backups.leftovers().catch(() => [])) {
    const backup = stillUnsaved(disk, leftover);
    const mark = (path: string, stamp: string): string =>
      stamp === disk.stampOf(path) ? '' : ' (changed on disk since)';
    const lines = [
      ...backup.files.map(({ path, stamp }) => path + mark(path, stamp)),
      ...(backup.moves ?? []).map(({ from, to, stamp }) => `${from}, moved to ${to}${mark(from, stamp)}`),
    ];
    const when = new Date(backup.time).toLocaleString();
    const message = `${counted(lines.length, 'file')} had unsaved changes on ${when}:\n${bulleted(lines)}\n\nRecovering is one undo step, and writes nothing until you save. What you discard goes to Local History.`;
    const choice = isEmpty(backup)
      ? 'Discard'
      : await interrupt('Recover unsaved work?', message, ['Discard', 'Ask me next time', 'Recover']);
    const isRestored = choice === 'Recover' && (await restore(editor, backup));
    if (isRestored) await backups.write();
    if (isRestored) await backups.remove(backup.id);
    if (choice === 'Discard') await backups.discard(backup);
  }
}

/** The way out when the server is gone: the changed files, to unpack over the project, and a list of the moved ones. */
export function downloadUnsaved({ project }: Editor): void {
  const saves = project.unsaved();
  const entries = saves.flatMap(({ path, content }) =>
    content === undefined ? [] : [[path.slice(1), typeof content === 'string' ? strToU8(content) : content]],
  );
  const moves = saves.flatMap(({ path, from, content }) => (from && !content ? `${from} -> ${path}\n` : []));
  if (moves.length > 0) entries.push(['Move these files too.txt', strToU8(moves.join(''))]);
  const href = URL.createObjectURL(new Blob([zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: 'unsaved-files.zip' }).click();
}
