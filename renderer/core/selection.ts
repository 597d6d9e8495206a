import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '@diorama/engine/document/model/expansion';
import { splitAddress } from '@diorama/engine/document/model/ids';
import { isBase } from '@diorama/engine/document/model/prefab-contents';
import type { Outcome } from '@diorama/engine/document/project';
import type { Editor } from './editor';
import type { EditorState } from './store';

/** An object, or one of its components. */
export interface Item {
  address: string;
  object: ResolvedObject;
  component?: ResolvedComponent;
}

const NOTHING: readonly string[] = [];

export const selectionIn = (state: EditorState, scene = state.activeScene): readonly string[] =>
  state.selections[scene ?? ''] ?? NOTHING;

export function itemAt(scene: ExpandedScene, address: string): Item | undefined {
  const whole = scene.get(address);
  if (whole) return { address, object: whole, component: undefined };
  const [object, component] = [scene.get(splitAddress(address)[0]), scene.component(address)];
  return object && component && { address, object, component };
}

/** Many parts of the editor ask after each edit, and a selection can be the whole scene. */
const knownItems = new WeakMap<ExpandedScene, { selection: readonly string[]; revision: number; items: Item[] }>();

/** What is selected and still exists, the latest last. */
export function selectedItems(editor: Editor, scene = editor.scene): readonly Item[] {
  if (!scene) return [];
  const [selection, known] = [selectionIn(editor.store.getState(), scene.path), knownItems.get(scene)];
  if (known?.selection === selection && known.revision === scene.revision) return known.items;
  const items = selection.map((address) => itemAt(scene, address)).filter((item) => item !== undefined);
  knownItems.set(scene, { selection, revision: scene.revision, items });
  return items;
}

/** Each selected object, and the object of each selected component, once. */
export function selectedObjects(editor: Editor): ResolvedObject[] {
  return [...new Set(selectedItems(editor).map(({ object }) => object))];
}

/** Leaves out whatever lies inside another of the items, since it goes wherever that one goes. */
export function topmost(scene: ExpandedScene, items: readonly Item[]): Item[] {
  let objects: Set<string> | undefined;
  return items.filter(({ object, component }) => {
    for (let above = component ? object : scene.parentOf(object); above; above = scene.parentOf(above)) {
      objects ??= new Set(items.filter((item) => !item.component).map(({ address }) => address));
      if (objects.has(above.address)) return false;
    }
    return true;
  });
}

/** The selected objects that lie inside no other of them, in outline order. */
export function selectedRoots(editor: Editor): ResolvedObject[] {
  const { scene } = editor;
  const items = selectedObjects(editor).map((object) => ({ object, address: object.address }));
  const chosen = new Set(scene && topmost(scene, items).map(({ object }) => object));
  return [...(scene?.descendants() ?? [])].filter((object) => chosen.has(object));
}

/** How commands name the item. */
export function targetOf({ object, component }: Pick<Item, 'object' | 'component'>): {
  object: string;
  component?: string;
} {
  const id = object.scope ? object.id.slice(1) : object.record.id;
  return component ? { object: id, component: component.id } : { object: id };
}

export const isInsidePrefab = ({ address }: { address: string }): boolean => address.includes('/');

/** It is a prefab's, so the scene can override it, or remove it if it is a component, but not rename it. */
export const isFromPrefab = (item: Item): boolean => (item.component ? !item.component.isOwn : isInsidePrefab(item));

/** A component that the scene gives to an object of a prefab. */
export const isAdded = ({ object, component }: Item): boolean =>
  component?.isOwn === true && (object.scope ?? object.asRoot) !== undefined;

export const nameOf = ({ object, component }: Item): string => component?.id ?? object.record.id;

export function iconOf({ object, component }: Item): string {
  if (component) return component.type?.icon ?? 'circle-question-mark';
  if (isBase(object.record)) return 'git-branch';
  return object.values.prefab ? 'package' : 'box';
}

export function select(
  editor: Editor,
  addresses: readonly string[],
  scene = editor.store.getState().activeScene,
): void {
  if (scene === undefined) return;
  editor.store.setState(({ selections }) => ({
    selections: { ...selections, [scene]: addresses },
    activeScene: scene,
    inspectedFile: undefined,
    showsGame: false,
  }));
}

export function toggleSelected(editor: Editor, address: string): void {
  const selection = selectionIn(editor.store.getState());
  select(
    editor,
    selection.includes(address) ? selection.filter((other) => other !== address) : [...selection, address],
  );
}

export function selectCreated(editor: Editor, outcome: Outcome): void {
  if (outcome.ok && outcome.created.length > 0) select(editor, outcome.created);
}
