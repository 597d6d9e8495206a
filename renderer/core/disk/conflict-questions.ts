import { fileNameOf } from '@diorama/engine/base/paths';
import { interrupt } from '../../ui/dialog';
import { bulleted, counted } from '../../ui/format';

/** A file that has changed both in the editor and on disk. */
export interface Conflict {
  path: string;
  isDeletedHere: boolean;
  isDeletedOutside: boolean;
}

export type Side = 'mine' | 'outside';

const MOST_ASKED_SINGLY = 3;
const SAFETY = 'Whichever version you choose, the other is kept in Local History, and Undo or Redo brings it back.';

export async function askForSide({ path, isDeletedHere, isDeletedOutside }: Conflict): Promise<Side> {
  const title = `${fileNameOf(path)} was ${isDeletedOutside ? 'deleted' : 'changed'} outside the editor`;
  const mine = isDeletedHere
    ? 'You have deleted or renamed it, and not saved that yet'
    : 'You have unsaved changes to it';
  const choice = await interrupt(title, `${mine}. ${SAFETY}`, ['Take the outside version', 'Keep mine']);
  return choice === 'Take the outside version' ? 'outside' : 'mine';
}

/** One answer for many files, as after a checkout. Undefined when each is to be asked about. */
export async function askForSideOfAll(paths: readonly string[]): Promise<Side | undefined> {
  if (paths.length <= MOST_ASKED_SINGLY) return undefined;
  const choice = await interrupt(
    `${counted(paths.length, 'file')} were changed outside the editor`,
    `You have unsaved changes to them:\n${bulleted(paths)}\n\n${SAFETY}`,
    ['Choose for each', 'Take the outside versions', 'Keep mine'],
  );
  if (choice === 'Choose for each') return undefined;
  return choice === 'Take the outside versions' ? 'outside' : 'mine';
}
