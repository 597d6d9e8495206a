// When the actions that edit a scene are enabled.
import type { Editor } from '../editor';
import { isInsidePrefab, selectedItems, selectionIn } from '../selection';

/** While the outline shows the running game, keys must not act on a scene that is out of sight. */
export const hasScene = (editor: Editor): boolean => editor.scene !== undefined && !editor.store.getState().showsGame;
export const hasSelection = (editor: Editor): boolean => hasScene(editor) && selectedItems(editor).length > 0;
/** An instance can change the components of its prefab's objects, but not those objects themselves. */
export const canRearrange = (editor: Editor): boolean =>
  hasSelection(editor) &&
  !selectionIn(editor.store.getState()).some((address) => isInsidePrefab({ address }) && !address.includes('#'));
