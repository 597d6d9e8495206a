import type { Editor } from '../editor';
import type { Edits, Scope } from '../focus';
import { startRename } from '../navigation';
import { select } from '../selection';
import { copySelection, cutSelection, pasteText } from './clipboard';
import { canRearrange, hasScene } from './scene-conditions';
import { deleteSelection, duplicateSelection } from './scene-edits';

function sceneEdits(editor: Editor): Edits {
  if (!hasScene(editor)) return {};
  const everything = (): string[] => Array.from(editor.scene?.scene.descendants() ?? [], ({ key }) => key);
  return {
    paste: (text) => pasteText(editor, text),
    selectAll: () => select(editor, everything()),
    deselect: () => select(editor, []),
    ...(canRearrange(editor) && {
      cut: () => cutSelection(editor),
      copy: () => copySelection(editor),
      rename: () => startRename(editor),
      duplicate: () => duplicateSelection(editor),
      delete: () => deleteSelection(editor),
    }),
  };
}

/** The scope of the outline, the viewport and Properties, while they show the scene at `path`. */
export function sceneScope(editor: Editor, path: string | undefined): Scope {
  return {
    isScene: true,
    history: path,
    edits: () => (path === editor.scene?.path ? sceneEdits(editor) : {}),
  };
}
