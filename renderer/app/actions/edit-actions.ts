import type { Direction, HistoryEntry } from '@diorama/engine/document/model/history';
import type { Action } from '../../core/action';
import { runBigEdit } from '../../core/editing/big-edit';
import { addObjects, chooseComponent, chooseComponentFile } from '../../core/editing/scene-additions';
import { canRearrange, hasScene, hasSelection } from '../../core/editing/scene-conditions';
import { chooseNewOwner, shiftInTree, toggleFlag } from '../../core/editing/scene-edits';
import { lastCopiedText } from '../../core/editing/system-clipboard';
import type { Editor } from '../../core/editor';
import type { Edits } from '../../core/focus';
import { focusedEdits } from '../../core/focused-edits';
import { showPanel, startRename } from '../../core/navigation';
import { selectedObjects } from '../../core/selection';
import { travelInHistory } from '../../core/travel';

function historyAction(direction: Direction, label: string, icon: string, shortcuts: string[]): Action {
  const next = ({ project, focus }: Editor): HistoryEntry | undefined =>
    focus.history === undefined ? undefined : project.history.entries(direction, focus.history).at(-1);
  const travel = (editor: Editor, path: string): void => {
    const objects = next(editor)?.patches.filter(({ kind }) => kind === 'object').length ?? 0;
    runBigEdit(editor, `${label}ing an edit to`, objects, () => travelInHistory(editor, direction, path));
  };
  const travelOf = (editor: Editor): Edits[Direction] =>
    editor.focus.scope.edits?.()[direction] ?? (next(editor) && (() => travel(editor, editor.focus.history ?? '')));
  return {
    id: `edit.${direction}`,
    label,
    icon,
    shortcuts,
    describe: (editor) => (direction in focusedEdits(editor) ? label : `${label} ${next(editor)?.label ?? ''}`.trim()),
    isEnabled: (editor) => Boolean(travelOf(editor)),
    run: (editor) => (travelOf(editor) || undefined)?.(),
  };
}

/** An action that the focused scope carries out, and that is disabled in a scope which cannot. */
function scopeAction(name: keyof Edits, label: string, icon: string | undefined, shortcuts: string[]): Action {
  return {
    id: `edit.${name}`,
    label,
    icon,
    shortcuts,
    isEnabled: (editor) => Boolean(focusedEdits(editor)[name]),
    run: (editor) => (focusedEdits(editor)[name] || undefined)?.(lastCopiedText()),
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
  scopeAction('cut', 'Cut', 'scissors', ['Mod+X']),
  scopeAction('copy', 'Copy', 'copy', ['Mod+C']),
  { ...scopeAction('paste', 'Paste', 'clipboard-paste', ['Mod+V']), nativeShortcut: 'Mod+V' },
  scopeAction('rename', 'Rename', 'pencil', ['F2']),
  scopeAction('duplicate', 'Duplicate', 'copy-plus', ['Mod+D']),
  scopeAction('delete', 'Delete', 'trash', ['Delete', 'Backspace']),
  scopeAction('selectAll', 'Select All', undefined, ['Mod+A']),
  scopeAction('deselect', 'Select None', undefined, ['Escape']),
  {
    id: 'edit.search',
    label: 'Search the Scene',
    icon: 'search',
    shortcuts: ['Mod+F'],
    describe: (editor) => (focusedEdits(editor).search ? 'Search' : 'Search the Scene'),
    isEnabled: (editor) => Boolean(focusedEdits(editor).search) || hasScene(editor),
    run: (editor) => (focusedEdits(editor).search || (() => search(editor)))(),
  },
];

export const SCENE_ACTIONS: Action[] = [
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
    isEnabled: hasScene,
    run: chooseComponent,
  },
  {
    id: 'scene.addComponentFile',
    label: 'Add Component File',
    icon: 'file-plus',
    shortcuts: ['Shift+A'],
    isEnabled: hasScene,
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
