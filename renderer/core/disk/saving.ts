import { toast } from '../../ui/toast';
import type { Editor } from '../editor';
import { openAsText } from '../navigation';

/** The files with work that closing the project would lose. */
export function unsavedPaths({ project, store }: Editor): string[] {
  const { heldTexts } = store.getState();
  return heldTexts.length === 0 ? project.dirtyPaths() : [...new Set([...project.dirtyPaths(), ...heldTexts])];
}

/** Resolves to whether nothing is left unsaved. It says what is. */
export async function saveAll(editor: Editor): Promise<boolean> {
  const isWritten = await editor.disk.save();
  const { heldTexts } = editor.store.getState();
  for (const path of heldTexts) {
    const show = { label: 'Show me', run: () => openAsText(editor, path) };
    toast('warning', `The text typed into ${path} was not saved, because it does not load.`, show);
  }
  return isWritten && heldTexts.length === 0;
}
