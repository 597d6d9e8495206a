import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import type { GizmoSubject, Handle } from './gizmo';
import { handlesIn } from './handles';
import { cornersOf, GIZMO_COLORS } from './overlay';

/** Corner handles for a `size` that grows away from a pivot. `pivot` is in fractions from the bottom left. */
export function sizeHandles(subject: GizmoSubject, size: Vec2, pivot: readonly number[]): Handle[] {
  const [left, bottom] = [-pivot[0] * size[0], -pivot[1] * size[1]];
  const box: Bounds = { left, bottom, right: left + size[0], top: bottom + size[1] };
  const handle = handlesIn(subject, subject.matrix, GIZMO_COLORS.selection);
  return cornersOf(box)
    .filter(([x, y]) => x !== 0 || y !== 0)
    .map((corner) =>
      handle('Resize', corner, (to) => ({
        size: size.map((side, axis) =>
          corner[axis] === 0 ? side : Math.max(1, Math.round((side * to[axis]) / corner[axis])),
        ),
      })),
    );
}
