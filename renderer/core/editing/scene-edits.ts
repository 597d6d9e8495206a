import { MultiMap } from '@diorama/engine/base/multi-map';
import type { Command } from '@diorama/engine/document/commands/command';
import { freeComponentId, matchingRemovedComponents } from '@diorama/engine/document/commands/components';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import type { Anchor } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import type { Editor } from '../editor';
import { type Item, selectCreated, selectedItems, selectedObjects, targetOf, topmost } from '../selection';
import { runBigEdit } from './big-edit';

export function deleteSelection(editor: Editor, label = 'Delete', items = selectedItems(editor)): void {
  const { scene } = editor;
  if (!scene) return;
  const commands = topmost(scene, items).map((item): Command => {
    const { object, component } = targetOf(item);
    return component === undefined ? { op: 'removeObject', object } : { op: 'removeComponent', object, component };
  });
  // From the last, so that no sibling has to move up.
  runBigEdit(editor, 'Deleting', commands.length, () => editor.edit(label, commands.reverse(), scene.path));
}

export function duplicateSelection(editor: Editor): void {
  const { scene } = editor;
  if (!scene) return;
  const items = topmost(scene, selectedItems(editor));
  const objects = items.filter(({ component }) => !component).map((item) => targetOf(item).object);
  const commands: Command[] = objects.length > 0 ? [{ op: 'duplicate', objects }] : [];
  const byOwner = new MultiMap<ResolvedObject, Item>();
  for (const item of items) if (item.component) byOwner.add(item.object, item);
  for (const owner of byOwner.keys()) commands.push(...componentMoves([...byOwner.get(owner)], owner, true));
  runBigEdit(editor, 'Duplicating', items.length, () =>
    selectCreated(editor, editor.edit('Duplicate', commands, scene.path)),
  );
}

/** The commands that move or copy components onto an object, each under an id that is free there. */
export function componentMoves(
  items: readonly Item[],
  target: ResolvedObject,
  copy: boolean,
  before?: string,
): Command[] {
  const taken = target.components.map(({ id }) => ({ id }));
  return items.flatMap(({ object, component }): Command[] => {
    if (!component) return [];
    // One that was numbered to fit another object gets its id back when it returns to its instance.
    const former = matchingRemovedComponents(target, component).find(
      ({ id }) => id === component.id.replace(/\d+$/, ''),
    );
    const wanted = former && !copy ? former.id : component.id;
    const as = object === target && !copy ? component.id : freeComponentId({ components: taken }, wanted);
    taken.push({ id: as });
    return [{ op: 'moveComponent', object: object.id, component: component.id, to: target.id, before, as, copy }];
  });
}

/** What dragging in the outline does, from the keyboard: objects go under the chosen one, and components onto it. */
export function chooseNewOwner(editor: Editor, anchor?: Anchor): void {
  const { scene } = editor;
  if (!scene) return;
  const items = topmost(scene, selectedItems(editor));
  const moveTo = (target: ResolvedObject): void => {
    const reparents = items
      .filter(({ component }) => !component)
      .map(({ object }): Command => ({ op: 'reparent', object: object.id, parent: target.id }));
    selectCreated(
      editor,
      editor.edit(`Move to ${target.record.id}`, [...componentMoves(items, target, false), ...reparents]),
    );
  };
  const choices = Array.from(scene.descendants(), (object) => ({
    label: object.id.slice(1),
    icon: 'box',
    run: () => moveTo(object),
  }));
  openPicker({ anchor, placeholder: 'Move to object', items: choices });
}

export type EditorFlag = 'hiddenInEditor' | 'lockedInEditor';

/** Sets the flag on all of the objects, or clears it when all have it. */
export function toggleFlag(editor: Editor, field: EditorFlag, objects = selectedObjects(editor)): void {
  const value = objects.some(({ values }) => values[field] !== true);
  const label = field === 'hiddenInEditor' ? (value ? 'Hide' : 'Show') : value ? 'Lock' : 'Unlock';
  editor.edit(
    label,
    objects.map((object) => ({ op: 'set', ...targetOf({ object }), field, value })),
  );
}

/** Moves the latest selected item one place among its siblings, or into or out of a parent. */
export function shiftInTree(editor: Editor, direction: 'up' | 'down' | 'in' | 'out'): void {
  const { scene } = editor;
  const item = selectedItems(editor).at(-1);
  if (!scene || !item) return;
  const { object, component } = item;
  const parent = scene.parentOf(object);
  const idsUnder = (address: string | null): string[] =>
    scene.childrenOf(address).map((child) => scene.get(child)?.id ?? '');
  const siblings = component ? object.components.map(({ id }) => id) : idsUnder(parent?.address ?? null);
  const at = siblings.indexOf(component?.id ?? object.id);
  if (direction === 'up' || direction === 'down') {
    if (at === (direction === 'up' ? 0 : siblings.length - 1)) return;
    const before = siblings[direction === 'up' ? at - 1 : at + 2];
    const command: Command = component
      ? { op: 'moveComponent', object: object.id, component: component.id, to: object.id, before }
      : { op: 'reparent', object: object.id, parent: parent?.id ?? null, before };
    editor.edit('Reorder', [command]);
  } else if (!component && direction === 'in' && at > 0) {
    editor.edit('Reparent', [{ op: 'reparent', object: object.id, parent: siblings[at - 1] }]);
  } else if (!component && direction === 'out' && parent) {
    const grandparent = scene.parentOf(parent);
    const uncles = idsUnder(grandparent?.address ?? null);
    editor.edit('Reparent', [
      {
        op: 'reparent',
        object: object.id,
        parent: grandparent?.id ?? null,
        before: uncles[uncles.indexOf(parent.id) + 1],
      },
    ]);
  }
}
