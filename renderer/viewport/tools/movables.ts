import type { Json } from '@diorama/engine/base/json';
import { type Affine, identity, invert, transformPoint } from '@diorama/engine/base/math/affine';
import type { Rotation, Vec2, Vec3 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { poseOf } from '@diorama/engine/document/model/expansion';
import type { Editor } from '../../core/editor';
import { type Item, selectedItems, targetOf, topmost } from '../../core/selection';
import { roundTo } from '../geometry';
import { originOf, type Stage } from '../stage';

/** Something that the tools can transform, as it was when the drag began. */
export interface Movable {
  item: Item;
  /** Its own space to the world's. */
  matrix: Affine;
  /** The world to the space that its position is in. */
  toParent: Affine;
  position: Vec3;
  rotation: Rotation;
  scale: Vec3;
}

/** A component with a transform of its own moves by itself; any other stands for its object. */
export function selectedMovables(editor: Editor, stage: Stage): Movable[] {
  const { preview } = stage;
  const items = selectedItems(editor, preview.scene).map((item) =>
    item.component?.type?.hasTransform ? item : { address: item.object.address, object: item.object },
  );
  const distinct = [...new Map(items.map((item) => [item.address, item])).values()];
  return topmost(preview.scene, distinct).flatMap((item): Movable[] => {
    const entity = preview.entityAt(item.object.address);
    const parent = item.component ? entity : preview.world.parentOf(entity);
    const toParent = invert(parent < 0 ? identity() : stage.matrixOf({ entity: parent }));
    const placed = item.component ? preview.componentAt(item.address) : { entity };
    if (!toParent || !placed || stage.isFrozen(item.object.address)) return [];
    const { values } = item.component ?? item.object;
    const { position, scale } = poseOf(values);
    const rotation = (Array.isArray(values.rotation) ? values.rotation : Number(values.rotation) || 0) as Rotation;
    return [{ item, matrix: stage.matrixOf(placed), toParent, position, rotation, scale }];
  });
}

/** The point that the gizmo sits on: the middle of their origins. */
export function pivotOf(movables: readonly Movable[]): Vec2 {
  const sum = (axis: 0 | 1): number => movables.reduce((total, { matrix }) => total + originOf(matrix)[axis], 0);
  return [sum(0) / movables.length, sum(1) / movables.length];
}

export const setField = ({ item }: Movable, field: string, value: Json): Command => ({
  op: 'set',
  ...targetOf(item),
  field,
  value,
});

/** Puts its origin on a world point. An axis that this leaves where it was keeps its exact number. */
export function moveTo(movable: Movable, [x, y]: Vec2): Command {
  const local = transformPoint(movable.toParent, x, y, movable.matrix[11]);
  return setField(
    movable,
    'position',
    local.map((value, axis) =>
      Math.abs(value - movable.position[axis]) < 1e-7 ? movable.position[axis] : roundTo(value, 0.001),
    ),
  );
}
