import { invert, transformAll } from '@diorama/engine/base/math/affine';
import { polygonContains } from '@diorama/engine/base/math/polygon';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import { type Curve, nearestDistance, spotAt } from '@diorama/engine/features/path/curve';
import { type Follower, followedPath } from '@diorama/engine/features/path/follower';
import {
  type FillData,
  type FollowerData,
  fillType,
  followerType,
  type LineData,
  lineType,
  type PathData,
  pathType,
} from '@diorama/engine/features/path/schema';
import { curveOf, pathOf, trackOf } from '@diorama/engine/features/path/track';
import { distance } from '../../viewport/geometry';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { scaleOf, toWorld } from '../../viewport/handles';
import { GIZMO_COLORS, type Overlay } from '../../viewport/overlay';
import { extensionsOf, PATH_COLOR, pathHandles, sidesOf, TANGENT_COLOR } from './path-handles';

/** CSS pixels. */
const ARROW_SIZE = 5;
/** By length, where the arrows are that show which way a path runs. They keep off the middle, which often has a handle. */
const ARROW_PLACES = [0.15, 0.4, 0.65, 0.9];

/** Whether a world point is within `slop` of the object's path drawn `width` wide, or is in its area. */
function isOnPath(subject: GizmoSubject, point: Vec2, slop: number, width: number, isFilled: boolean): boolean {
  const { preview, component, matrix } = subject;
  const [path, inverse] = [pathOf(preview.world, component.entity), invert(matrix)];
  if (!path || !inverse) return false;
  const [curve, local] = [curveOf(path), toWorld(inverse, point)];
  if (isFilled && polygonContains(curve.points, local)) return true;
  return distance(spotAt(curve, nearestDistance(curve, local)).point, local) <= width / 2 + slop / scaleOf(matrix);
}

function paintArrows(overlay: Overlay, { matrix }: GizmoSubject, curve: Curve): void {
  const size = ARROW_SIZE / (overlay.viewpoint.zoom * scaleOf(matrix));
  if (!(curve.length > 20 * size)) return;
  for (const place of ARROW_PLACES) {
    const { point, direction } = spotAt(curve, place * curve.length);
    const [back, left]: Vec2[] = [plus(point, direction, -size), [-direction[1], direction[0]]];
    const arrow = [plus(back, left, size), point, plus(back, left, -size)];
    overlay.polygon(transformAll(matrix, arrow), { stroke: PATH_COLOR, width: 1.5, isOpen: true });
  }
}

function paintPath(overlay: Overlay, subject: GizmoSubject<PathData>): void {
  const { component, matrix, isSelected, item } = subject;
  const curve = curveOf(component);
  const points = transformAll(matrix, curve.points);
  if (!isSelected) {
    const isDrawn = item.object.components.some(
      ({ type }) => type?.name === lineType.name || type?.name === fillType.name,
    );
    if (!isDrawn) overlay.polygon(points, { stroke: `${PATH_COLOR}a0`, dash: [6, 4], isOpen: true });
    return;
  }
  // The dark line keeps it in sight over a light picture.
  overlay.polygon(points, { stroke: GIZMO_COLORS.shadow, width: 3.5, isOpen: true });
  overlay.polygon(points, { stroke: PATH_COLOR, width: 1.5, isOpen: true });
  paintArrows(overlay, subject, curve);
  for (const [i, point] of component.data.points.entries())
    for (const side of sidesOf(component.data, i))
      overlay.line(toWorld(matrix, point.position), toWorld(matrix, plus(point.position, point[side])), {
        stroke: TANGENT_COLOR,
        width: 1,
      });
  for (const { from, to } of extensionsOf(subject))
    overlay.line(toWorld(matrix, from), toWorld(matrix, to), { stroke: PATH_COLOR, width: 1, dash: [2, 3] });
}

const pathGizmo: Gizmo<PathData> = {
  type: pathType.name,
  paint: paintPath,
  handles: pathHandles,
  covers: (subject, point, slop) => isOnPath(subject, point, slop, 0, false),
  extent: ({ component, matrix }) => transformAll(matrix, curveOf(component).points),
};

const lineGizmo: Gizmo<LineData> = {
  type: lineType.name,
  covers: (subject, point, slop) => isOnPath(subject, point, slop, subject.component.data.width, false),
};

const fillGizmo: Gizmo<FillData> = {
  type: fillType.name,
  covers: (subject, point, slop) => isOnPath(subject, point, slop, subject.component.data.edgeWidth, true),
};

const followerGizmo: Gizmo<FollowerData> = {
  type: followerType.name,
  marker: { icon: 'M4 18c8 0 6-12 16-12M16 2l4 4-4 4', color: PATH_COLOR },
  paint(overlay, { preview: { world }, component, matrix, isSelected }) {
    const path = isSelected && followedPath(world, component as Follower);
    if (!path) return;
    const track = trackOf(world, path);
    const points = transformAll(world.transforms.worldMatrix(path.entity), curveOf(path).points);
    overlay.polygon(points, { stroke: PATH_COLOR, width: 1.5, isOpen: true });
    const { point } = track.spotAt(component.data.progress * track.length);
    overlay.line(point, toWorld(matrix, [0, 0]), { stroke: PATH_COLOR, dash: [2, 3] });
  },
};

export const gizmos = [pathGizmo, lineGizmo, fillGizmo, followerGizmo];
