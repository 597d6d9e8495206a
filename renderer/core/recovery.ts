import { isScenePath } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import type { Backup } from '@diorama/engine/host/api';
import { strToU8, zipSync } from 'fflate';
import { interrupt } from '../ui/dialog';
import { bulleted, counted } from '../ui/format';
import type { Editor } from './editor';
import { openFile } from './navigation';

const MAX_OPENED = 10;

async function restore(editor: Editor, { files }: Backup): Promise<boolean> {
  const { project, disk } = editor;
  await project.hold(
    files.map(({ path }) => path),
    disk.readAsset,
  );
  const commands = files.flatMap(({ path: file, text, base64 }): Command[] => {
    if (text !== undefined || base64 !== undefined) return [{ op: 'createFile', file, text, base64, replace: true }];
    return project.files.has(file) ? [{ op: 'deleteFile', file }] : [];
  });
  const { ok } = editor.edit('Recover unsaved work', commands, files[0].path);
  const shown = files.filter(({ path }) => isScenePath(path) || project.files.get(path)?.kind === 'text');
  for (const { path } of ok ? shown.slice(0, MAX_OPENED) : []) openFile(editor, path);
  return ok;
}

/** Offers what a window left unsaved when it, or the server, ended. A backup goes only when it is restored or declined. */
export async function offerRecovery(editor: Editor): Promise<void> {
  const { backups, disk, project } = editor;
  for (const backup of await backups.leftovers().catch(() => [])) {
    const files = backup.files.filter(({ path, text }) => text === undefined || text !== project.textOf(path));
    const lines = files.map(
      ({ path, stamp }) => `${path}${stamp === disk.stampOf(path) ? '' : ' (changed on disk since)'}`,
    );
    const when = new Date(backup.time).toLocaleString();
    const message = `${counted(files.length, 'file')} had unsaved changes on ${when}:\n${bulleted(lines)}\n\nRecovering is one undo step, and writes nothing until you save. What you discard goes to Local History.`;
    const choice =
      files.length === 0
        ? 'Discard'
        : await interrupt('Recover unsaved work?', message, ['Discard', 'Ask me next time', 'Recover']);
    const isRestored = choice === 'Recover' && (await restore(editor, { ...backup, files }));
    if (isRestored) await backups.write();
    if (isRestored) await backups.remove(backup.id);
    if (choice === 'Discard') await backups.discard({ ...backup, files });
  }
}

/** The way out when the server is gone: the changed files, to unpack over the project. */
export function downloadUnsaved({ project }: Editor): void {
  const entries = project
    .unsaved()
    .flatMap(({ path, content }) =>
      content === undefined ? [] : [[path.slice(1), typeof content === 'string' ? strToU8(content) : content]],
    );
  const href = URL.createObjectURL(new Blob([zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: 'unsaved-files.zip' }).click();
}
