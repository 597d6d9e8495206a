import { type Affine, identity, invert, transformPoint } from '@diorama/engine/base/math/affine';
import type { Rotation, Vec2, Vec3 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { poseOf } from '@diorama/engine/document/model/expansion';
import { isBase, rootOf } from '@diorama/engine/document/model/prefab-contents';
import type { Editor } from '../../core/editor';
import { type Item, selectedItems, targetOf, topmost } from '../../core/selection';
import { VIEWPORT_CONTRIBUTIONS } from '../contributions';
import { roundTo } from '../geometry';
import { originOf, type Stage } from '../stage';

/** New values for some of a transform's fields. */
export type PoseChanges = Partial<Pick<Movable, 'position' | 'rotation' | 'scale'>>;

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
  /** The commands that give it these values. */
  change(changes: PoseChanges): Command[];
}

const WORLD_SPACE = identity();

/** Undefined for what is locked or hidden, or is under a parent with no area. */
export function movableOf(editor: Editor, stage: Stage, item: Item): Movable | undefined {
  const { preview } = stage;
  const entity = preview.entityAt(item.object.address);
  const parent = item.component ? entity : preview.world.parentOf(entity);
  const toParent = parent < 0 ? WORLD_SPACE : invert(stage.matrixOf({ entity: parent }));
  const placed = item.component ? preview.componentAt(item.address) : { entity };
  if (!toParent || !placed || stage.isFrozen(item.object.address)) return undefined;
  const { values } = item.component ?? item.object;
  const { position, scale } = poseOf(values);
  const rotation = (Array.isArray(values.rotation) ? values.rotation : Number(values.rotation) || 0) as Rotation;
  // Each instance has its own position, so a root that is edited in place would move against the scene to no effect.
  const { path } = preview.scene;
  const isPinned =
    editor.store.getState().inPlace?.prefab === path && rootOf(editor.project, path)?.key === item.address;
  const change = (changes: PoseChanges): Command[] =>
    Object.entries(changes)
      .filter(([field]) => !isPinned || field !== 'position')
      .map(([field, value]) => Object.assign({ op: 'set' as const, field, value }, targetOf(item)));
  let movable: Movable = { item, matrix: stage.matrixOf(placed), toParent, position, rotation, scale, change };
  for (const feature of editor.contributions.all(VIEWPORT_CONTRIBUTIONS))
    movable = feature.movableAsShown?.(movable, stage, editor) ?? movable;
  return movable;
}

/** A component with a transform of its own moves by itself; any other stands for its object. */
export function selectedMovables(editor: Editor, stage: Stage): Movable[] {
  const { scene } = stage.preview;
  const selected = selectedItems(editor, scene);
  const items = selected.map((item) =>
    !item.component || item.component.type?.hasTransform ? item : { address: item.object.address, object: item.object },
  );
  const hasStandIns = items.some((item, i) => item !== selected[i]);
  const distinct = hasStandIns ? [...new Map(items.map((item) => [item.address, item])).values()] : items;
  return topmost(scene, distinct)
    .filter(({ object }) => !isBase(object.record))
    .map((item) => movableOf(editor, stage, item))
    .filter((each) => each !== undefined);
}

/** The point that the gizmo sits on: the middle of their origins. */
export function pivotOf(movables: readonly Movable[]): Vec2 {
  const sum = (axis: 0 | 1): number => movables.reduce((total, { matrix }) => total + matrix[9 + axis], 0);
  return [sum(0) / movables.length, sum(1) / movables.length];
}

/** Its position after its origin has gone to a world point. An axis that does not move keeps its exact number. */
export function positionAt({ toParent, matrix, position }: Movable, to: Vec2): Vec3 {
  const [start, end] = [originOf(matrix), to].map(([x, y]) => transformPoint(toParent, x, y, matrix[11]));
  return position.map((value, axis) => {
    const moved = end[axis] - start[axis];
    return Math.abs(moved) < 1e-7 ? value : roundTo(value + moved, 0.001);
  }) as Vec3;
}
