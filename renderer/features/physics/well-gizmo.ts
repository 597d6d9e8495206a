import { type GravityWellData, gravityWellType } from '@diorama/engine/features/physics/schema';
import type { Gizmo } from '../../viewport/gizmo';
import { handlesIn, polar, spaceAt } from '../../viewport/handles';
import { originOf } from '../../viewport/stage';

const COLOR = '#c9a6ff';

export const wellGizmo: Gizmo<GravityWellData> = {
  type: gravityWellType.name,
  marker: { icon: 'M12 10a2 2 0 1 0 0 4 2 2 0 1 0 0-4M20 12a8 8 0 1 1-8-8M18 5l1 1', color: COLOR },
  paint(overlay, { component: { data }, matrix, isSelected }) {
    const stroke = isSelected ? COLOR : `${COLOR}70`;
    overlay.circle(originOf(matrix), data.innerRadius, { stroke, fill: `${COLOR}20` });
    if (data.range > 0) overlay.circle(originOf(matrix), data.range, { stroke, dash: [6, 4] });
  },
  handles(subject) {
    const handle = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
    const radii = [
      ['Inner radius', 'innerRadius'],
      ['Range', 'range'],
    ] as const;
    const { data } = subject.component;
    return radii
      .filter(([, field]) => data[field] > 0)
      .map(([label, field]) =>
        handle(label, polar(-135, data[field]), (to) => ({ [field]: Math.max(1, Math.round(Math.hypot(...to))) })),
      );
  },
};
