import { createStore } from 'zustand';
import type { Editor } from '../../core/editor';
import { perEditor } from '../../core/per-editor';
import { selectedObjects } from '../../core/selection';
import { viewportsOf } from '../../viewport/open-viewports';

/** By scene path, the addresses of the objects that are out of sight. So what is added meanwhile shows. */
export const isolationOf = perEditor(() => createStore<Record<string, ReadonlySet<string> | undefined>>(() => ({})));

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
