import { transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2, Vec3 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { beamOf } from '@diorama/engine/features/light/lights';
import { type LightData, lightType } from '@diorama/engine/features/light/schema';
import type { Gizmo, GizmoSubject, Handle } from '../../viewport/gizmo';
import { arc, degreesOf, handlesIn, polar, spaceAt, zoomOf } from '../../viewport/handles';
import type { Overlay } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';

const COLOR = '#ffd873';
/** CSS pixels from the light to its aim handle, when it shines along the screen. */
const AIM_LENGTH = 110;
const CONES = [
  ['Outer cone', 'outerConeAngle', 1],
  ['Inner cone', 'innerConeAngle', -1],
] as const;

type Subject = GizmoSubject<LightData>;

const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
const toDegrees = (radians: number): number => (radians * 180) / Math.PI;

/** The light in a flat space whose x axis is where it shines. `lean` is 0 straight into the screen, and 1 along it. */
function layoutOf({ component, matrix }: Subject): { heading: number; lean: number; range: number } {
  const { direction, range } = beamOf(component.data, matrix);
  const lean = Math.hypot(direction[0], direction[1]);
  return { heading: lean < 1e-6 ? 0 : degreesOf([direction[0], direction[1]]), lean: Math.min(1, lean), range };
}

/** The rim of a cone as the viewport sees it; or, for one that shines along the screen, the fan that it lights. */
function coneOutline(angle: number, lean: number, range: number): Vec2[] {
  if (lean > 0.9) return [[0, 0], ...arc(-angle / 2, angle / 2, range)];
  const [along, radius] = polar(angle / 2, range);
  return arc(0, 360, radius).map(([x, y]) => [along * lean + x * Math.sqrt(1 - lean * lean), y]);
}

function paint(overlay: Overlay, subject: Subject): void {
  const { data } = subject.component;
  const { heading, lean, range } = layoutOf(subject);
  const origin = originOf(subject.matrix);
  const space = spaceAt(origin, heading);
  const stroke = subject.isSelected ? COLOR : `${COLOR}38`;
  if (data.lightType === 'ambient') return;
  if (data.lightType === 'point') {
    overlay.circle(origin, range, { stroke, dash: [6, 4] });
    return;
  }
  const [pixel, tip] = [1 / zoomOf(subject), (AIM_LENGTH * lean) / zoomOf(subject)];
  const arrow: Vec2[] = [
    [0, 0],
    [tip, 0],
    [tip - 12 * pixel, 5 * pixel],
    [tip, 0],
    [tip - 12 * pixel, -5 * pixel],
  ];
  if (lean > 0.2)
    overlay.polygon(transformAll(space, arrow), { stroke: subject.isSelected ? COLOR : `${COLOR}90`, isOpen: true });
  if (data.lightType !== 'spot') return;
  overlay.polygon(transformAll(space, coneOutline(data.outerConeAngle, lean, range)), { stroke });
  if (subject.isSelected)
    overlay.polygon(transformAll(space, coneOutline(data.innerConeAngle, lean, range)), { stroke, dash: [3, 4] });
}

/** Dragging it away from the light leans the beam, from straight into the screen to along it. */
function aimHandle(subject: Subject): Handle {
  const { preview, component } = subject;
  const { heading, lean } = layoutOf(subject);
  const length = AIM_LENGTH / zoomOf(subject);
  const turn = degreesOf([...preview.world.transforms.worldMatrix(component.entity).slice(0, 2)] as Vec2);
  const handle = handlesIn(subject, spaceAt(originOf(subject.matrix)), COLOR);
  // It keeps clear of the middle, where the move tool is.
  return handle('Aim', polar(lean === 0 ? -135 : heading, length * Math.max(lean, 0.3)), (to) => {
    const reach = Math.hypot(...to) / length;
    const tilt = reach < 0.3 ? 0 : toDegrees(Math.asin(Math.min(1, reach)));
    const rotation: Vec3 = [
      Math.round(tilt),
      0,
      tilt === 0 ? 0 : Math.round(degreesOf(polar(degreesOf(to) - 90 - turn, 1))),
    ];
    return { rotation };
  });
}

function handles(subject: Subject): Handle[] {
  const { data } = subject.component;
  if (data.lightType === 'ambient') return [];
  if (data.lightType === 'directional') return [aimHandle(subject)];
  const { heading, lean, range } = layoutOf(subject);
  const handle = handlesIn(subject, spaceAt(originOf(subject.matrix), heading), COLOR);
  const scale = range / data.range || 1;
  const isSpot = data.lightType === 'spot';
  const reach = handle('Range', polar(isSpot ? 0 : -45, range), (to) => ({ range: Math.hypot(...to) / scale }));
  if (!isSpot) return [reach];
  const cones = CONES.map(([label, field, side]) =>
    handle(
      label,
      [
        range * Math.cos(toRadians(data[field] / 2)) * (lean > 0.9 ? 1 : lean),
        side * range * Math.sin(toRadians(data[field] / 2)),
      ],
      (to) => {
        const half = lean > 0.9 ? Math.abs(degreesOf(to)) : toDegrees(Math.asin(Math.min(1, Math.abs(to[1]) / range)));
        const [least, most] = side > 0 ? [data.innerConeAngle, 180] : [0, data.outerConeAngle];
        return { [field]: clamp(Math.round(half * 2) || 0, least, most) };
      },
    ),
  );
  return [aimHandle(subject), reach, ...cones];
}

export const lightGizmo: Gizmo<LightData> = {
  type: lightType.name,
  marker: {
    icon: 'M12 8a4 4 0 1 0 0 8 4 4 0 1 0 0-8M12 1v2M12 21v2M1 12h2M21 12h2M4 4l1.5 1.5M18.5 18.5L20 20M20 4l-1.5 1.5M5.5 18.5L4 20',
    color: COLOR,
  },
  paint,
  handles,
};
