import { messageOf } from '@diorama/engine/base/problem';
import { type ImportRecord, sourceNameOf } from '@diorama/engine/import/update/record';
import type { Editor } from '../../core/editor';
import { useSession } from '../../core/session';
import { toast } from '../../ui/toast';
import { chooseSource } from '../folder-picker/choose-folder';
import { sourceWatch } from './source-watch';

let lastLocation: string | undefined;

/** The importers are loaded only now, since most sessions need none. */
async function chooseAndImport(record?: ImportRecord): Promise<void> {
  try {
    const { IMPORTERS } = await import('@diorama/engine/import/importers');
    const location = await chooseSource({
      title: record ? `Locate ${sourceNameOf(record)}` : 'Import',
      hint: record
        ? 'Choose the file that this import now comes from. Your edits are kept.'
        : `Choose a file, or a folder for all that is in it: ${IMPORTERS.map(({ label }) => label).join(', ')}.`,
      start: lastLocation ?? useSession.getState().session?.projectsDir ?? '',
      fileSuffixes: IMPORTERS.flatMap(({ suffixes }) => suffixes),
    });
    if (location === undefined) return;
    lastLocation = location;
    await (await import('./import-flow')).importLocation(location, record?.path);
  } catch (error) {
    toast('error', `Nothing was imported. ${messageOf(error)}`);
  }
}

export const promptImport = (): Promise<void> => chooseAndImport();

export const locateSource = (record: ImportRecord): Promise<void> => chooseAndImport(record);

export async function updateImports(editor: Editor, records: readonly ImportRecord[]): Promise<void> {
  try {
    await (await import('./import-flow')).updateFrom(editor, records);
  } catch (error) {
    toast('error', `Nothing was updated. ${messageOf(error)}`);
  }
}

/** Updates each import whose source has changed, or says why there is none. */
export async function updateChangedImports(editor: Editor): Promise<void> {
  const sources = await sourceWatch(editor).check();
  if (!sources) return toast('error', 'The sources could not be checked, since the server is not answering.');
  const changed = sources.filter(({ state }) => state === 'changed').map(({ record }) => record);
  const lost = sources.find(({ state }) => state === 'missing' || state === 'unknown')?.record;
  if (changed.length > 0) await updateImports(editor, changed);
  else if (lost)
    toast('warning', `No source has changed, but ${sourceNameOf(lost)} cannot be found.`, {
      label: 'Locate…',
      run: () => locateSource(lost),
    });
  else toast('info', sources.length > 0 ? 'Every import is up to date.' : 'This project has no record of an import.');
}
