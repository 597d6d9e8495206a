import type { Direction } from '@diorama/engine/document/model/history';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { openFile } from './navigation';

/** Undoes or redoes one step. When another file stands in the way, it says so, offers to go there, and returns false. */
export function travelInHistory(editor: Editor, direction: Direction, path: string): boolean {
  const { label, renamings = [] } = editor.project.history.entries(direction, path).at(-1) ?? {};
  const outcome = editor.project[direction](path);
  // A move is in the undo list of each file that it has rewritten, where nothing else would show that a file has moved.
  const movesFile = editor.project.files.has(path) && renamings.some(({ kind }) => kind === 'files');
  if (outcome.ok && movesFile)
    toast('info', `${direction === 'undo' ? 'Undid' : 'Redid'} "${label}", which this file took part in.`);
  if (outcome.ok) return true;
  const { file, message } = outcome.problem;
  const isElsewhere = file !== path && editor.project.files.has(file);
  toast('warning', message, isElsewhere ? { label: 'Go to it', run: () => openFile(editor, file) } : undefined);
  return false;
}
