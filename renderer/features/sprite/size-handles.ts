import { invert } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { Command } from '@diorama/engine/document/commands/command';
import { type SpriteData, spriteType } from '@diorama/engine/features/sprite/schema';
import { targetOf } from '../../core/selection';
import { roundTo } from '../../viewport/geometry';
import type { GizmoSubject, Handle } from '../../viewport/gizmo';
import { setFields, toWorld, zoomOf } from '../../viewport/handles';
import { GIZMO_COLORS } from '../../viewport/overlay';
import type { Stage } from '../../viewport/stage';
import { movableOf, positionAt } from '../../viewport/tools/movables';

/** CSS pixels within which a pivot catches on an edge or the middle. */
const PIVOT_REACH = 6;
/** Where each handle is, in fractions of the picture from its bottom left. */
const PLACES = [0, 0.5, 1]
  .flatMap((x) => [0, 0.5, 1].map((y): Vec2 => [x, y]))
  .filter(([x, y]) => x !== 0.5 || y !== 0.5);

/**
 * Resizing keeps the opposite side where it is, and moving the pivot keeps the whole picture there, so both also move the
 * origin. That is the object's if the sprite is all that it has, and otherwise the sprite's own.
 */
export function spriteSizeHandles(subject: GizmoSubject<SpriteData>, stage: Stage): Handle[] {
  const { editor, item, component, matrix, preview } = subject;
  if (component.type !== spriteType.name) return [];
  const { object } = item;
  const isAlone = object.components.length === 1 && preview.scene.childrenOf(object.address).length === 0;
  const movable = movableOf(editor, stage, isAlone && !component.pose ? { address: object.address, object } : item);
  const [bounds, fromWorld] = [stage.ownBoundsOf(component), invert(matrix)];
  if (!movable || !bounds || !fromWorld) return [];
  const low: Vec2 = [bounds.left, bounds.bottom];
  const size: Vec2 = [bounds.right - bounds.left, bounds.top - bounds.bottom];
  const { image, atlas, slice9, pivot } = component.data;
  const keepsProportions = (image !== '' || atlas !== '') && slice9.every((side) => side === 0);
  const moveOrigin = (to: number[]): Command[] =>
    movable.change({ position: positionAt(movable, toWorld(matrix, to as Vec2)) });

  const resizer = (place: Vec2): Handle => ({
    label: 'Resize',
    color: GIZMO_COLORS.selection,
    point: toWorld(matrix, [low[0] + place[0] * size[0], low[1] + place[1] * size[1]]),
    commands(point) {
      const to = toWorld(fromWorld, point);
      const fixed = place.map((part, axis) => low[axis] + (1 - part) * size[axis]);
      const factors = place.map((part, axis) =>
        part === 0.5 ? 1 : ((to[axis] - fixed[axis]) * (2 * part - 1)) / size[axis],
      );
      if (keepsProportions && !place.includes(0.5)) factors.fill(Math.max(...factors));
      const next = size.map((side, axis) => Math.max(1, Math.round(side * factors[axis])));
      return [
        ...setFields(subject, { size: next }),
        ...moveOrigin(fixed.map((at, axis) => at * (1 - next[axis] / size[axis]))),
      ];
    },
  });
  const pivotHandle: Handle = {
    label: 'Move pivot',
    color: GIZMO_COLORS.turn,
    point: toWorld(matrix, [0, 0]),
    commands(point) {
      const to = toWorld(fromWorld, point).map((value, axis) => {
        const mark = [0, 0.5, 1].map((part) => low[axis] + part * size[axis]);
        const reach = Math.min(PIVOT_REACH / zoomOf(subject), size[axis] / 16);
        return mark.find((at) => Math.abs(at - value) <= reach) ?? value;
      });
      const value = pivot.map((part, axis) => roundTo(part + to[axis] / size[axis], 1e-5));
      return [{ op: 'set', ...targetOf(item), field: 'pivot', value }, ...moveOrigin(to)];
    },
  };
  // The pivot comes first, so that it can be taken off an edge that it lies on.
  return [pivotHandle, ...PLACES.map(resizer)];
}
