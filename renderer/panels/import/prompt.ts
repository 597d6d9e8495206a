import { messageOf } from '@diorama/engine/base/problem';
import { useSession } from '../../core/session';
import { toast } from '../../ui/toast';
import { chooseSource } from '../folder-picker/choose-folder';

let lastLocation: string | undefined;

/** The importers are loaded only now, since most sessions need none. */
export async function promptImport(): Promise<void> {
  try {
    const { IMPORTERS } = await import('@diorama/engine/import/importers');
    const location = await chooseSource({
      title: 'Import',
      hint: `Choose a file, or a folder for all that is in it: ${IMPORTERS.map(({ label }) => label).join(', ')}.`,
      start: lastLocation ?? useSession.getState().session?.projectsDir ?? '',
      fileSuffixes: IMPORTERS.flatMap(({ suffixes }) => suffixes),
    });
    if (location === undefined) return;
    lastLocation = location;
    await (await import('./import-flow')).importLocation(location);
  } catch (error) {
    toast('error', `Nothing was imported. ${messageOf(error)}`);
  }
}
