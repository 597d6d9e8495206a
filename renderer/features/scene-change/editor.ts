import { plus } from '@diorama/engine/base/math/vec2';
import { stemOf } from '@diorama/engine/base/paths';
import { type SceneLinkData, sceneLinkType } from '@diorama/engine/features/scene-change/schema';
import type { Gizmo } from '../../viewport/gizmo';
import { originOf } from '../../viewport/stage';
import type { FeatureEditor } from '../feature-editor';

const COLOR = '#8fb8ff';

const linkGizmo: Gizmo<SceneLinkData> = {
  type: sceneLinkType.name,
  marker: { icon: 'M6 21V4h12v17M3 21h18M14 12v1', color: COLOR },
  paint(overlay, { preview: { world }, component: { data }, matrix, isSelected }) {
    if (!isSelected) return;
    const { viewpoint } = overlay;
    const origin = originOf(matrix);
    if (data.scene !== '')
      overlay.screenText(plus(viewpoint.toScreen(origin), [16, 32]), `To ${stemOf(data.scene)}`, COLOR);
    if (!world.isAlive(data.entrance)) return;
    const entrance = originOf(world.transforms.worldMatrix(data.entrance));
    overlay.line(origin, entrance, { stroke: COLOR, dash: [5, 4] });
    overlay.screenCircle(viewpoint.toScreen(entrance), 7, { stroke: COLOR, width: 1.5 });
  },
};

export const featureEditor: FeatureEditor = { gizmos: [linkGizmo] };
