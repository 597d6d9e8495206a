import { fileNameOf } from '@diorama/engine/base/paths';
import { prefabsBeneath } from '@diorama/engine/document/commands/overrides';
import { type Anchor, openMenu } from '../../ui/menu';
import type { Editor } from '../editor';
import { type Item, targetOf } from '../selection';

/** The prefabs that a change to the item can be applied to, from the nearest inward. */
export function prefabsOf(editor: Editor, scene: string, item: Pick<Item, 'object' | 'component'>): string[] {
  const { object, component } = targetOf(item);
  return prefabsBeneath(editor.project, scene, object, component);
}

/** Asks only when there is more than one. Otherwise `apply` gets none, which means the nearest. */
export function choosePrefab(prefabs: readonly string[], anchor: Anchor, apply: (prefab?: string) => void): void {
  if (prefabs.length < 2) apply();
  else
    openMenu(
      anchor,
      prefabs.map((path) => ({ label: `Apply to ${fileNameOf(path)}`, icon: 'package-check', run: () => apply(path) })),
    );
}
