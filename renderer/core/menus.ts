import type { Anchor, MenuEntry } from '../ui/menu';
import { isEnabled, labelOf, runAction, shortcutLabelOf } from './action-registry';
import type { Editor } from './editor';

export const SEPARATOR = '-';

export const ADDING = ['scene.addObject', 'scene.addChild', 'scene.addComponent', 'scene.addComponentFile'];

/** Expands the prefixes, and drops a separator that has nothing after it. */
export function expandIds(editor: Editor, ids: readonly string[]): string[] {
  // What a feature adds belongs to one kind of file, and would only be in the way elsewhere.
  const known = [...editor.actions.values()]
    .filter((action) => !action.id.startsWith('feature.add.') || isEnabled(editor, action))
    .map(({ id }) => id);
  const expanded = ids.flatMap((id) => (id.endsWith('.') ? known.filter((other) => other.startsWith(id)) : id));
  return expanded.filter((id, i) => id !== SEPARATOR || (expanded[i + 1] ?? SEPARATOR) !== SEPARATOR);
}

export function entriesFor(editor: Editor, ids: readonly string[], anchor?: Anchor): MenuEntry[] {
  return expandIds(editor, ids).map((id) => {
    const action = editor.actions.get(id);
    if (!action) return 'separator';
    return {
      label: labelOf(editor, action),
      icon: action.icon,
      shortcut: shortcutLabelOf(action),
      disabled: !isEnabled(editor, action),
      checked: action.isChecked?.(editor),
      run: () => runAction(editor, id, anchor),
    };
  });
}

/** What a feature offers to add to the open file comes first. */
export function addMenu(editor: Editor, anchor: Anchor): MenuEntry[] {
  const offered = [...editor.actions.values()].filter(
    (action) => action.id.startsWith('feature.add.') && isEnabled(editor, action),
  );
  return entriesFor(
    editor,
    [...offered.map(({ id }) => id), ...(offered.length > 0 ? [SEPARATOR] : []), ...ADDING],
    anchor,
  );
}

/** The context menu of the outline and the viewport. Prefabs' and features' actions show only where they apply. */
export function selectionMenu(editor: Editor, anchor: Anchor): MenuEntry[] {
  const extras = [...editor.actions.values()].filter(
    (action) => /^(prefab|feature)\./.test(action.id) && isEnabled(editor, action),
  );
  const ids = [
    ...ADDING,
    '-',
    'edit.cut',
    'edit.copy',
    'edit.paste',
    'edit.duplicate',
    'edit.rename',
    'edit.delete',
    '-',
    'scene.moveTo',
    'arrange.group',
    'scene.hide',
    'scene.lock',
    'scene.isolate',
  ];
  return entriesFor(editor, [...ids, '-', ...extras.map(({ id }) => id)], anchor);
}
