import { transformAll } from '@diorama/engine/base/math/affine';
import { boundsAround } from '@diorama/engine/base/math/bounds';
import { plus } from '@diorama/engine/base/math/vec2';
import {
  type CharacterMoverData,
  characterMoverType,
  collisionObjectType,
} from '@diorama/engine/features/physics/schema';
import { shapeOutline } from '@diorama/engine/features/physics/shapes';
import type { Gizmo } from '../../viewport/gizmo';
import { polar } from '../../viewport/handles';

const COLOR = '#ffd75e';
/** CSS pixels. */
const REACH = 36;

/** At the body's feet: the steepest slope on the right, the tallest step on the left, and the snap distance beneath. */
export const moverGizmo: Gizmo<CharacterMoverData> = {
  type: characterMoverType.name,
  paint(overlay, { preview, component: { entity, data }, matrix, isSelected }) {
    const shapes = isSelected ? (preview.world.components.first(entity, collisionObjectType)?.data.shapes ?? []) : [];
    const box = boundsAround(transformAll(matrix, shapes.flatMap(shapeOutline)));
    if (!box || data.mode === 'topDown') return;
    const { left, right, bottom } = box;
    const reach = REACH / overlay.viewpoint.zoom;
    const style = { stroke: COLOR, fill: `${COLOR}26`, width: 1 };
    const top = plus([right, bottom], polar(data.maxSlope, reach));
    overlay.polygon([[right, bottom], top, [top[0], bottom]], style);
    const step = bottom + data.stepHeight;
    overlay.polygon(
      [
        [left, bottom],
        [left, step],
        [left - reach, step],
        [left - reach, bottom],
      ],
      style,
    );
    const snap = bottom - data.snapDistance;
    overlay.line([left, snap], [right, snap], { stroke: COLOR, dash: [3, 3] });
  },
};
