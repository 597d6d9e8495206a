import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { BODY_COLORS, type CollisionObjectData, collisionObjectType } from '@diorama/engine/features/physics/schema';
import { isPathShape, shapeOutline } from '@diorama/engine/features/physics/shapes';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { paintOneWay } from './one-way-gizmo';
import { shapeHandles } from './shape-handles';

/** A tile map and a path show their own. */
function outlines({ component, matrix }: GizmoSubject<CollisionObjectData>): Vec2[][] {
  return component.data.shapes
    .filter((shape) => shape.type !== 'tiles' && !isPathShape(shape))
    .map((shape) => transformAll(matrix, shapeOutline(shape)));
}

export const colliderGizmo: Gizmo<CollisionObjectData> = {
  type: collisionObjectType.name,
  areas: outlines,
  handles(subject) {
    const { shapes, bodyType } = subject.component.data;
    return shapes.flatMap((_, i) => shapeHandles(subject, i, BODY_COLORS[bodyType]));
  },
  paint(overlay, subject) {
    const { bodyType, oneWay } = subject.component.data;
    const color = BODY_COLORS[bodyType];
    const style = subject.isSelected
      ? { stroke: color, fill: `${color}26`, width: 1.5 }
      : { stroke: `${color}90`, width: 1 };
    for (const outline of outlines(subject)) {
      overlay.polygon(outline, { ...style, dash: bodyType === 'trigger' ? [5, 3] : oneWay ? [2, 3] : [] });
      if (oneWay && bodyType !== 'trigger') paintOneWay(overlay, subject.preview.game, outline, style.stroke);
    }
  },
};
