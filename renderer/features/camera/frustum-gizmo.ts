import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { dot, minus, plus } from '@diorama/engine/base/math/vec2';
import { fitOf } from '@diorama/engine/features/camera/fit';
import { type CameraData, cameraType, ProjectionType } from '@diorama/engine/features/camera/schema';
import { viewOfCamera } from '@diorama/engine/features/camera/shot';
import { screenToWorld } from '@diorama/engine/world/view';
import { previewScreen } from '../../viewport/aspect';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { setFields } from '../../viewport/handles';

export const CAMERA_COLOR = '#9db4ff';

/** The corners of what it sees of the plane z = 0, from the top left, clockwise. None if it looks past the plane. */
export function frustumCorners({ editor, preview, component }: GizmoSubject<CameraData>): Vec2[] {
  const screen = previewScreen(editor);
  const view = viewOfCamera(preview.world, component, screen);
  const { x, y, w, h } = view.viewport;
  const corners = [
    [x, y + h],
    [x + w, y + h],
    [x + w, y],
    [x, y],
  ].map(([u, v]) => screenToWorld(view, screen, [u * screen[0], (1 - v) * screen[1]]));
  return corners.every((corner) => corner !== undefined) ? corners : [];
}

export const frustumGizmo: Gizmo<CameraData> = {
  type: cameraType.name,
  marker: { icon: 'M3 7h12v10H3zM15 11l6-3.5v9L15 13', color: CAMERA_COLOR },
  extent: frustumCorners,
  handles(subject) {
    const { orthoSize, projectionType } = subject.component.data;
    if (projectionType === ProjectionType.Perspective || fitOf(subject.preview.world)) return [];
    return frustumCorners(subject).map((point, i, corners) => {
      const middle = plus(point, minus(corners[(i + 2) % 4], point), 0.5);
      const reach = minus(point, middle);
      const sizeAt = (to: Vec2): number =>
        Math.max(1, Math.round((orthoSize * dot(minus(to, middle), reach)) / dot(reach, reach)));
      return {
        point,
        color: CAMERA_COLOR,
        label: 'Ortho size',
        commands: (to) => setFields(subject, { orthoSize: sizeAt(to) }),
      };
    });
  },
  paint(overlay, subject) {
    const { isSelected, component, item } = subject;
    const corners = isSelected || component.data.showFrustum ? frustumCorners(subject) : [];
    if (corners.length === 0) return;
    overlay.polygon(
      corners,
      isSelected ? { stroke: CAMERA_COLOR, width: 2 } : { stroke: `${CAMERA_COLOR}cc`, dash: [6, 4] },
    );
    const [x, y] = overlay.viewpoint.toScreen(corners[0]);
    overlay.screenText([x, y - 3], item.object.record.id, CAMERA_COLOR);
  },
};
