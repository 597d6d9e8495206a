import type { Edits } from '../core/focus';
import { toast } from '../ui/toast';
import type { Viewport } from './viewport';

/** While a handle is chosen, Delete and Deselect act on it, and not on its object. */
export function handleEdits(viewport: Viewport): Edits {
  const handle = viewport.chosenHandle();
  if (!handle) return {};
  const deselect = (): void => viewport.chooseHandle(undefined);
  const remove = (): void => {
    const { removal } = handle;
    if (!removal) return void toast('info', 'There are too few points to remove one.');
    viewport.editor.edit(removal.label, removal.commands, viewport.stage.preview.scene.path);
    deselect();
  };
  return { deselect, delete: remove };
}
