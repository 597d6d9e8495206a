import { type Affine, multiply, transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { plus } from '@diorama/engine/base/math/vec2';
import type { ParticleDesc } from '@diorama/engine/features/particles/descriptor';
import { headingOfDesc } from '@diorama/engine/features/particles/sampler';
import { type ParticleFxData, particleFxType } from '@diorama/engine/features/particles/schema';
import type { Gizmo, GizmoSubject, Handle } from '../../viewport/gizmo';
import { arc, degreesOf, handlesIn, polar, scaleOf, spaceAt, toWorld, zoomOf } from '../../viewport/handles';
import { angleBetween } from '../../viewport/tools/transforms';

const COLOR = '#ffa8dc';
const FAN_COLOR = '#8fe3ff';
/** CSS pixels. The fan lies beyond the move gizmo, and each further emitter's beyond the last. */
const FAN_RADIUS = 92;
const FAN_SPACING = 34;
const ARROW_BEYOND = 18;
/** CSS pixels by which the area's handles stand off, so that those of an empty area can be told apart. */
const STANDOFF = 16;

interface Layout {
  /** Its origin is the middle of the spawn area. */
  space: Affine;
  /** One CSS pixel, in that space. */
  pixel: number;
  /** Degrees. */
  heading: number;
  fanRadius: number;
  half: Vec2;
}

function layoutOf(subject: GizmoSubject, desc: ParticleDesc, index: number): Layout {
  const pixel = 1 / (zoomOf(subject) * scaleOf(subject.matrix) || 1);
  return {
    space: multiply(subject.matrix, spaceAt(desc.spawnOffset)),
    pixel,
    heading: (headingOfDesc(desc) * 180) / Math.PI,
    fanRadius: (FAN_RADIUS + index * FAN_SPACING) * pixel,
    half: [desc.spawnRectSize[0] / 2, desc.spawnRectSize[1] / 2],
  };
}

/** The rectangle grown by the radius all round. */
function areaOutline([x, y]: Vec2, radius: number): Vec2[] {
  return [0, 1, 2, 3].flatMap((i) =>
    arc(90 * i, 90 * i + 90, radius).map((point) => plus(point, [i % 3 === 0 ? x : -x, i < 2 ? y : -y])),
  );
}

function emitterHandles(subject: GizmoSubject<ParticleFxData>, desc: ParticleDesc, index: number): Handle[] {
  const { space, pixel, heading, fanRadius, half } = layoutOf(subject, desc, index);
  const [area, fan] = [handlesIn(subject, space, COLOR), handlesIn(subject, space, FAN_COLOR)];
  const field = (name: keyof ParticleDesc): string => `emitters[${index}].${name}`;
  const named = (label: string): string =>
    subject.component.data.emitters.length > 1 ? `${label} of emitter ${index + 1}` : label;
  const gap = STANDOFF * (index + 1) * pixel;
  const grip: Vec2 = [-gap, gap];
  const spread = (side: number): Handle =>
    fan(named('Spread'), polar(heading + (side * desc.directionSpreadDegrees) / 2, fanRadius), (to) => ({
      [field('directionSpreadDegrees')]: Math.round(2 * Math.abs(angleBetween(polar(heading, 1), to))),
    }));
  return [
    fan(named('Direction'), polar(heading, fanRadius + ARROW_BEYOND * pixel), (to) => ({
      [field('direction')]: polar(degreesOf(to), 1),
    })),
    spread(1),
    spread(-1),
    area(named('Spawn rectangle'), [half[0] + gap, -half[1] - gap], ([x, y]) => ({
      [field('spawnRectSize')]: [x - gap, -y - gap].map((side) => Math.max(0, Math.round(2 * side))),
    })),
    area(named('Spawn radius'), [-half[0] - desc.spawnPositionRadius - gap, 0], ([x]) => ({
      [field('spawnPositionRadius')]: Math.max(0, Math.round(-x - half[0] - gap)),
    })),
    {
      ...area(named('Spawn offset'), grip, (to) => ({
        [field('spawnOffset')]: plus(plus(desc.spawnOffset, to), grip, -1).map(Math.round),
      })),
      isMinor: true,
    },
  ];
}

export const emitterGizmo: Gizmo<ParticleFxData> = {
  type: particleFxType.name,
  marker: { icon: 'M12 3l2.3 6.7L21 12l-6.7 2.3L12 21l-2.3-6.7L3 12l6.7-2.3z', color: COLOR },
  paint(overlay, subject) {
    if (!subject.isSelected) return;
    subject.component.data.emitters.forEach((desc, i) => {
      const { space, pixel, heading, fanRadius, half } = layoutOf(subject, desc, i);
      const origin = toWorld(space, [0, 0]);
      const side = desc.directionSpreadDegrees / 2;
      const rim = transformAll(space, arc(heading - side, heading + side, fanRadius));
      const fanStyle = { stroke: `${FAN_COLOR}90`, fill: `${FAN_COLOR}0c`, width: 1 };
      overlay.polygon(side < 180 ? [origin, ...rim] : rim, fanStyle);
      const tip = toWorld(space, polar(heading, fanRadius + ARROW_BEYOND * pixel));
      overlay.line(origin, tip, { stroke: FAN_COLOR, dash: [4, 3] });
      overlay.polygon(transformAll(space, areaOutline(half, desc.spawnPositionRadius)), { stroke: COLOR });
    });
  },
  handles: (subject) => subject.component.data.emitters.flatMap((desc, i) => emitterHandles(subject, desc, i)),
};
