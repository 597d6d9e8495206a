import { isolationOf } from '../../core/editing/isolation';
import type { Editor } from '../../core/editor';
import { selectedObjects } from '../../core/selection';
import { viewportsOf } from '../../viewport/open-viewports';

export const isIsolating = (editor: Editor): boolean =>
  isolationOf(editor).getState()[editor.scene?.path ?? ''] !== undefined;

export function toggleIsolation(editor: Editor): void {
  const { scene } = editor;
  if (!scene) return;
  const others = new Set(Array.from(scene.descendants(), ({ address }) => address));
  for (const object of selectedObjects(editor))
    for (const { address } of [object, ...scene.descendants(object.address)]) others.delete(address);
  isolationOf(editor).setState({ [scene.path]: isIsolating(editor) ? undefined : others });
  viewportsOf(editor).get(scene.path)?.invalidate();
}
