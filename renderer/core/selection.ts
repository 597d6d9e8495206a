import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '@diorama/engine/document/model/expansion';
import { splitAddress } from '@diorama/engine/document/model/ids';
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
  const [objectAddress, key] = splitAddress(address);
  const object = scene.get(objectAddress);
  const component = key === undefined ? undefined : scene.component(address);
  return object && (key === undefined || component) ? { address, object, component } : undefined;
}

/** What is selected and still exists, the latest last. */
export function selectedItems(editor: Editor, scene = editor.scene): Item[] {
  return scene
    ? selectionIn(editor.store.getState(), scene.path).flatMap((address) => itemAt(scene, address) ?? [])
    : [];
}

/** Each selected object, and the object of each selected component, once. */
export function selectedObjects(editor: Editor): ResolvedObject[] {
  return [...new Set(selectedItems(editor).map(({ object }) => object))];
}

/** Leaves out whatever lies inside another of the items, since it goes wherever that one goes. */
export function topmost(scene: ExpandedScene, items: readonly Item[]): Item[] {
  const objects = new Set(items.filter(({ component }) => !component).map(({ address }) => address));
  return items.filter(
    (item) =>
      ![...scene.lineage(item.object.address)].some(({ address }) => address !== item.address && objects.has(address)),
  );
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
  return { object: object.id.slice(1), ...(component && { component: component.id }) };
}

export const isInsidePrefab = ({ address }: { address: string }): boolean => splitAddress(address)[0].includes('/');

export const nameOf = ({ object, component }: Item): string => component?.id ?? object.record.id;

export function iconOf({ object, component }: Item): string {
  if (component) return component.type?.icon ?? 'circle-question-mark';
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
