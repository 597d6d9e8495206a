import { isJsonObject, type JsonObject, jsonEqual } from '@diorama/engine/base/json';
import { invert } from '@diorama/engine/base/math/affine';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ResolvedComponent, ResolvedObject } from '@diorama/engine/document/model/expansion';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { shownNode } from '@diorama/engine/features/gui/drawing/preview';
import { VARIANT_FIELDS } from '@diorama/engine/features/gui/fields';
import { variantType } from '@diorama/engine/features/gui/types';
import { targetOf } from '../../core/selection';
import type { Stage } from '../../viewport/stage';
import type { Movable, PoseChanges } from '../../viewport/tools/movables';
import { isGuiFile } from './preview';
import { arrangedMovable } from './reorder';

/** `node` is the path to a node inside the template `holder`, and is empty for `holder` itself. */
function findVariant(holder: ResolvedObject, layout: string, node: string): ResolvedComponent | undefined {
  return holder.components.findLast(({ type, values }) => {
    const data = type?.name === variantType.name && completeValues(VARIANT_FIELDS, values);
    return data && data.layout === layout && data.node === node;
  });
}

/** Puts changes in the node's variant for a layout, as that is now. A node of a template has its variants on the instance. */
function variantWriter(stage: Stage, object: ResolvedObject, layout: string): (changes: JsonObject) => Command[] {
  const holder = stage.preview.scene.get(object.address.split('/', 1)[0]) ?? object;
  const node = object.id.slice(holder.id.length + 1);
  const variant = findVariant(holder, layout, node);
  return (changes) => {
    if (Object.keys(changes).length === 0) return [];
    if (!variant) {
      const value = { type: variantType.name, layout, ...(node !== '' && { node }), changes };
      return [{ op: 'addComponent', object: holder.id, value }];
    }
    const value = { ...(isJsonObject(variant.values.changes) && variant.values.changes), ...changes };
    return [{ op: 'set', ...targetOf({ object: holder, component: variant }), field: 'changes', value }];
  };
}

/** A node is moved where it is shown. While that is in a layout, the change is to that layout alone. */
export function layoutMovable(movable: Movable, stage: Stage): Movable | undefined {
  const { preview } = stage;
  const { object } = movable.item;
  if (!isGuiFile(preview.scene.path)) return undefined;
  const shown = shownNode(stage.drawContext, preview.entityAt(object.address));
  const toParent = shown && invert(shown.positionSpace);
  if (!shown || !toParent) return undefined;
  const { layout, matrix, position, euler, scale } = shown;
  if (layout === '') return arrangedMovable({ ...movable, matrix, toParent }, stage);
  const write = variantWriter(stage, object, layout);
  const start = { position, rotation: euler[0] === 0 && euler[1] === 0 ? euler[2] : euler, scale };
  // A value that has not changed stays out of the variant, so that it goes on following the plain layout.
  const differing = (changes: PoseChanges): JsonObject =>
    Object.fromEntries(Object.entries(changes).filter(([name, value]) => !jsonEqual(value, Reflect.get(start, name))));
  return arrangedMovable(
    { ...movable, ...start, matrix, toParent, change: (changes) => write(differing(changes)) },
    stage,
  );
}
