import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { shapeOutline } from '@diorama/engine/features/physics/shapes';
import { type OccluderData, occluderType } from '@diorama/engine/features/shadows/schema';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import type { FeatureEditor } from '../feature-editor';
import { shapeHandles } from '../physics/api';

const COLOR = '#c9b6ff';

/** A collision object shows its own. */
const outlines = ({ component: { data }, matrix }: GizmoSubject<OccluderData>): Vec2[][] =>
  data.useCollider ? [] : data.shapes.map((shape) => transformAll(matrix, shapeOutline(shape)));

const occluderGizmo: Gizmo<OccluderData> = {
  type: occluderType.name,
  areas: outlines,
  handles: (subject) => outlines(subject).flatMap((_, i) => shapeHandles(subject, i, COLOR)),
  paint(overlay, subject) {
    const style = subject.isSelected
      ? { stroke: COLOR, fill: `${COLOR}26`, width: 1.5 }
      : { stroke: `${COLOR}70`, width: 1 };
    for (const outline of outlines(subject)) overlay.polygon(outline, { ...style, dash: [6, 3] });
  },
};

export const featureEditor: FeatureEditor = { gizmos: [occluderGizmo] };
