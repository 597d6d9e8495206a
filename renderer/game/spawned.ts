import { bakeScene } from '@diorama/engine/bundle/bake';
import { splitFirst } from '@diorama/engine/document/model/ids';
import { holdsField } from '@diorama/engine/document/schema/field-walk';
import type { Fields } from '@diorama/engine/document/schema/fields';
import type { Editor } from '../core/editor';
import type { LiveSelection } from './live-rows';
import { playModeOf } from './play-mode';
import type { Placement } from './tweaks';

/** Where a prefab has this field of a spawned object. Undefined if the value means something only in the running game. */
export function placeInPrefab(
  editor: Editor,
  target: LiveSelection,
  fields: Fields,
  name: string,
): Placement | undefined {
  const { inspector, tweaks } = playModeOf(editor);
  const world = inspector.store.getState().tree?.worlds.find(({ id }) => id === target.world);
  const scene = world?.objects.find(({ id }) => id === target.id)?.prefab;
  const prefab = scene === undefined ? undefined : editor.index.scene(tweaks.locate({ scene, object: '' }).scene);
  if (scene === undefined || !prefab || holdsField(fields[name], ({ kind }) => kind === 'object')) return undefined;
  const tops = bakeScene(prefab).objects.flatMap(({ id, parent }) => (parent === undefined ? id.slice(1) : []));
  // A copy has the id of the spawn in place of that of its prefab's only top object.
  const [, object = tops.length === 1 ? tops[0] : undefined] = splitFirst(target.id);
  if (object === undefined) return undefined;
  const isPlacedByGame = target.component === undefined && name === 'position' && tops.includes(object);
  return isPlacedByGame ? undefined : { scene, object, component: target.component };
}
