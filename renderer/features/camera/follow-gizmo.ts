import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import { type FollowTargetData, followTargetType } from '@diorama/engine/features/camera/schema';
import type { Gizmo } from '../../viewport/gizmo';
import { handlesIn, polar, spaceAt } from '../../viewport/handles';
import { cornersOf } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';

const COLOR = '#6fe0c0';

export const followGizmo: Gizmo<FollowTargetData> = {
  type: followTargetType.name,
  paint(overlay, { preview: { world }, component: { data }, matrix, isSelected }) {
    if (!isSelected) return;
    const origin = originOf(matrix);
    if (data.deadzone > 0) overlay.circle(origin, data.deadzone, { stroke: COLOR, fill: `${COLOR}1c` });
    if (world.isAlive(data.target)) {
      const target = originOf(world.transforms.worldMatrix(data.target));
      const aim = plus(target, [data.offsetX, data.offsetY]);
      overlay.line(origin, aim, { stroke: COLOR, dash: [5, 4] });
      overlay.line(aim, target, { stroke: `${COLOR}90` });
      overlay.screenCircle(overlay.viewpoint.toScreen(target), 7, { stroke: COLOR, width: 1.5 });
      overlay.screenCircle(overlay.viewpoint.toScreen(aim), 2.5, { fill: COLOR });
    }
    if (!data.useBounds) return;
    const [[left, bottom], [right, top]] = [data.boundsMin, data.boundsMax];
    overlay.polygon(cornersOf({ left, bottom, right, top }), { stroke: COLOR, dash: [10, 5] });
    overlay.screenText(plus(overlay.viewpoint.toScreen([left, bottom]), [0, 24]), 'Follow bounds', COLOR);
  },
  handles(subject) {
    const { deadzone, useBounds, boundsMin: min, boundsMax: max } = subject.component.data;
    const around = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
    const inWorld = handlesIn(subject, spaceAt([0, 0]), COLOR);
    const limited = (to: Vec2, by: Vec2, pick: typeof Math.min): number[] => to.map((part, i) => pick(part, by[i]));
    const zone = around('Dead zone', polar(-135, deadzone), (to) => ({ deadzone: Math.round(Math.hypot(...to)) }));
    const corners = [
      inWorld('Follow bounds', min, (to) => ({ boundsMin: limited(to, max, Math.min) })),
      inWorld('Follow bounds', max, (to) => ({ boundsMax: limited(to, min, Math.max) })),
    ];
    return [...(deadzone > 0 ? [zone] : []), ...(useBounds ? corners : [])];
  },
};
