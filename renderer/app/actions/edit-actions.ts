import type { Direction, HistoryEntry } from '@diorama/engine/document/model/history';
import type { Action } from '../../core/action';
import { copySelection, cutSelection, pasteText } from '../../core/clipboard';
import type { Editor } from '../../core/editor';
import { showPanel, startRename } from '../../core/navigation';
import { addObjects, chooseComponent, chooseComponentFile } from '../../core/scene-additions';
import { canRearrange, canRestructure, hasScene, hasSelection } from '../../core/scene-conditions';
import { chooseNewOwner, deleteSelection, duplicateSelection, shiftInTree, toggleFlag } from '../../core/scene-edits';
import { select, selectedObjects } from '../../core/selection';
import { travelInHistory } from '../../core/travel';

function historyAction(direction: Direction, label: string, icon: string, shortcuts: string[]): Action {
  const pathOf = (editor: Editor): string => editor.store.getState().undoTarget ?? '';
  const next = (editor: Editor): HistoryEntry | undefined =>
    editor.project.history.entries(direction, pathOf(editor)).at(-1);
  return {
    id: `edit.${direction}`,
    label,
    icon,
    shortcuts,
    describe: (editor) => `${label} ${next(editor)?.label ?? ''}`.trim(),
    isEnabled: (editor) => next(editor) !== undefined,
    run: (editor) => travelInHistory(editor, direction, pathOf(editor)),
  };
}

function addObject(editor: Editor, parent?: string): void {
  addObjects(editor, 'Add object', [{ id: 'object' }], { parent });
  startRename(editor);
}

function search(editor: Editor): void {
  showPanel(editor, 'outline');
  requestAnimationFrame(() => document.getElementById('outline-search')?.focus());
}

const shift = (direction: 'up' | 'down' | 'in' | 'out', label: string, key: string, icon: string): Action => ({
  id: `scene.shift.${direction}`,
  label,
  icon,
  shortcuts: [`Alt+${key}`],
  isEnabled: canRearrange,
  run: (editor) => shiftInTree(editor, direction),
});

export const EDIT_ACTIONS: Action[] = [
  historyAction('undo', 'Undo', 'undo-2', ['Mod+Z']),
  historyAction('redo', 'Redo', 'redo-2', ['Mod+Shift+Z', 'Mod+Y']),
  { id: 'edit.cut', label: 'Cut', icon: 'scissors', shortcuts: ['Mod+X'], isEnabled: canRearrange, run: cutSelection },
  {
    id: 'edit.copy',
    label: 'Copy',
    icon: 'copy',
    shortcuts: ['Mod+C'],
    isEnabled: canRearrange,
    run: (editor) => copySelection(editor),
  },
  {
    id: 'edit.paste',
    label: 'Paste',
    icon: 'clipboard-paste',
    shortcuts: ['Mod+V'],
    nativeShortcut: 'Mod+V',
    isEnabled: hasScene,
    run: (editor) => pasteText(editor),
  },
  { id: 'edit.rename', label: 'Rename', icon: 'pencil', shortcuts: ['F2'], isEnabled: canRearrange, run: startRename },
  {
    id: 'edit.duplicate',
    label: 'Duplicate',
    icon: 'copy-plus',
    shortcuts: ['Mod+D'],
    isEnabled: canRearrange,
    run: duplicateSelection,
  },
  {
    id: 'edit.delete',
    label: 'Delete',
    icon: 'trash',
    shortcuts: ['Delete', 'Backspace'],
    isEnabled: canRearrange,
    run: (editor) => deleteSelection(editor),
  },
  {
    id: 'edit.selectAll',
    label: 'Select All',
    shortcuts: ['Mod+A'],
    isEnabled: hasScene,
    run: (editor) =>
      select(
        editor,
        Array.from(editor.scene?.scene.descendants() ?? [], ({ key }) => key),
      ),
  },
  {
    id: 'edit.deselect',
    label: 'Select None',
    shortcuts: ['Escape'],
    isEnabled: hasScene,
    run: (editor) => select(editor, []),
  },
  {
    id: 'edit.search',
    label: 'Search the Scene',
    icon: 'search',
    shortcuts: ['Mod+F'],
    isEnabled: hasScene,
    run: search,
  },
  {
    id: 'scene.addObject',
    label: 'Add Object',
    icon: 'box',
    shortcuts: ['N'],
    isEnabled: hasScene,
    run: (editor) => addObject(editor),
  },
  {
    id: 'scene.addChild',
    label: 'Add Child Object',
    icon: 'corner-down-right',
    shortcuts: ['Shift+N'],
    isEnabled: hasSelection,
    run: (editor) => addObject(editor, selectedObjects(editor).at(-1)?.address),
  },
  {
    id: 'scene.addComponent',
    label: 'Add Component',
    icon: 'plus',
    shortcuts: ['A'],
    isEnabled: canRestructure,
    run: chooseComponent,
  },
  {
    id: 'scene.addComponentFile',
    label: 'Add Component File',
    icon: 'file-plus',
    shortcuts: ['Shift+A'],
    isEnabled: canRestructure,
    run: chooseComponentFile,
  },
  {
    id: 'scene.moveTo',
    label: 'Move to Object…',
    icon: 'arrow-right-to-line',
    shortcuts: ['M'],
    isEnabled: canRearrange,
    run: chooseNewOwner,
  },
  shift('up', 'Move Up', 'ArrowUp', 'arrow-up'),
  shift('down', 'Move Down', 'ArrowDown', 'arrow-down'),
  shift('in', 'Move into the Object Above', 'ArrowRight', 'list-indent-increase'),
  shift('out', 'Move out of Its Parent', 'ArrowLeft', 'list-indent-decrease'),
  {
    id: 'scene.hide',
    label: 'Hide or Show',
    icon: 'eye-off',
    shortcuts: ['H'],
    isEnabled: hasSelection,
    run: (editor) => toggleFlag(editor, 'hiddenInEditor'),
  },
  {
    id: 'scene.lock',
    label: 'Lock or Unlock',
    icon: 'lock',
    shortcuts: ['L'],
    isEnabled: hasSelection,
    run: (editor) => toggleFlag(editor, 'lockedInEditor'),
  },
];
