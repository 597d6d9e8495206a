import { transformPoint } from '@diorama/engine/base/math/affine';
import type { Vec3 } from '@diorama/engine/base/math/quaternion';
import { fitOf } from '@diorama/engine/features/camera/fit';
import { type CameraData, cameraType, ProjectionType } from '@diorama/engine/features/camera/schema';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { roundTo } from '../../viewport/geometry';
import type { GizmoSubject } from '../../viewport/gizmo';
import { degreesOf, setFields } from '../../viewport/handles';
import { viewportsOf } from '../../viewport/open-viewports';
import { type Movable, selectedMovables } from '../../viewport/tools/movables';
import type { Viewport } from '../../viewport/viewport';

function alignable(editor: Editor): { viewport: Viewport; camera: GizmoSubject; movable: Movable } | undefined {
  const viewport = viewportsOf(editor).get(editor.scene?.path ?? '');
  const camera = viewport?.soleSelected(cameraType.name);
  const [movable] = viewport && camera ? selectedMovables(editor, viewport.stage) : [];
  return viewport && camera && movable && { viewport, camera, movable };
}

function align(editor: Editor): void {
  const found = alignable(editor);
  if (!found) return;
  const { viewport, camera, movable } = found;
  const { x, y, zoom, size } = viewport.viewpoint;
  const { projectionType, fov } = camera.component.data as CameraData;
  const isPerspective = projectionType === ProjectionType.Perspective;
  // A viewport behind another tab has no size, and then the zoom stays.
  const halfHeight = size[1] / 2 / zoom;
  const z = isPerspective && halfHeight > 0 ? halfHeight / Math.tan((fov * Math.PI) / 360) : movable.matrix[11];
  const { toParent } = movable;
  const position = transformPoint(toParent, x, y, z).map((part) => roundTo(part, 0.01)) as Vec3;
  const zooms = !isPerspective && halfHeight > 0 && !fitOf(camera.preview.world);
  editor.edit('Align camera to view', [
    ...movable.change({ position, rotation: roundTo(degreesOf([toParent[0], toParent[1]]), 0.01) }),
    ...(zooms ? setFields(camera, { orthoSize: halfHeight }) : []),
  ]);
}

export const alignAction: Action = {
  id: 'feature.alignCamera',
  label: 'Align Camera to View',
  icon: 'scan-eye',
  shortcuts: ['Mod+Shift+F'],
  isEnabled: (editor) => alignable(editor) !== undefined,
  run: align,
};
