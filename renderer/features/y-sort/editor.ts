import { plus } from '@diorama/engine/base/math/vec2';
import { type SortPointData, sortPointType } from '@diorama/engine/features/y-sort/schema';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { handlesIn, spaceAt, zoomOf } from '../../viewport/handles';
import { originOf } from '../../viewport/stage';
import type { FeatureEditor } from '../feature-editor';

const COLOR = '#ffa94d';
/** In CSS pixels, each way from the point. */
const REACH = 44;

const heightScaleOf = ({ matrix }: GizmoSubject): number => Math.hypot(matrix[3], matrix[4]) || 1;

const sortPointGizmo: Gizmo<SortPointData> = {
  type: sortPointType.name,
  paint(overlay, subject) {
    if (!subject.isSelected) return;
    const point = plus(originOf(subject.matrix), [0, subject.component.data.offset * heightScaleOf(subject)]);
    const reach = REACH / overlay.viewpoint.zoom;
    overlay.line(plus(point, [-reach, 0]), plus(point, [reach, 0]), { stroke: COLOR, dash: [4, 3] });
  },
  handles(subject) {
    const scale = heightScaleOf(subject);
    const handle = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
    // It sits at the left end of the line, clear of the move tool.
    const x = -REACH / zoomOf(subject);
    return [handle('Sort point', [x, subject.component.data.offset * scale], ([, y]) => ({ offset: y / scale }))];
  },
};

export const featureEditor: FeatureEditor = { gizmos: [sortPointGizmo] };
