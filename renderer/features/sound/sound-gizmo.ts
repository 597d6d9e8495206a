import { type SoundData, soundType } from '@diorama/engine/features/sound/schema';
import type { Gizmo } from '../../viewport/gizmo';
import { handlesIn, polar, spaceAt } from '../../viewport/handles';
import { originOf } from '../../viewport/stage';

const COLOR = '#f5a3d0';

export const soundGizmo: Gizmo<SoundData> = {
  type: soundType.name,
  marker: { icon: 'M11 5 6 9H2v6h4l5 4zM15.5 8.5a5 5 0 0 1 0 7M19 5a10 10 0 0 1 0 14', color: COLOR },
  paint(overlay, { component: { data }, matrix, isSelected }) {
    if (!isSelected || !data.spatial) return;
    overlay.circle(originOf(matrix), data.minDistance, { stroke: COLOR, fill: `${COLOR}1c` });
    overlay.circle(originOf(matrix), data.maxDistance, { stroke: COLOR, dash: [6, 4] });
  },
  handles(subject) {
    const { spatial, minDistance: min, maxDistance: max } = subject.component.data;
    if (!spatial) return [];
    const handle = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
    return [
      handle('Min distance', polar(-135, min), (to) => ({ minDistance: Math.min(max, Math.round(Math.hypot(...to))) })),
      handle('Max distance', polar(-45, max), (to) => ({ maxDistance: Math.max(min, Math.round(Math.hypot(...to))) })),
    ];
  },
};
