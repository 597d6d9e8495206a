import { type Affine, multiply, transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { type JointData, jointType } from '@diorama/engine/features/physics/schema';
import { distance } from '../../viewport/geometry';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { arc, handlesIn, polar, scaleOf, spaceAt, toWorld, zoomOf } from '../../viewport/handles';
import { GIZMO_COLORS } from '../../viewport/overlay';
import { originOf } from '../../viewport/stage';

const COLOR = '#ffb07a';
/** CSS pixels. */
const LIMIT_RADIUS = 34;
const FREE_RAIL = 90;
const COIL_WIDTH = 6;
const COILS = 14;

const spans = ({ jointType: type }: JointData): boolean => type === 'spring' || type === 'rope';

/** The space that `otherAnchor` is in. */
function farSpace({ preview: { world }, component: { data }, matrix }: GizmoSubject<JointData>): Affine {
  return world.isAlive(data.other)
    ? world.transforms.worldMatrix(data.other).slice()
    : spaceAt(toWorld(matrix, data.anchor));
}

function coil(from: Vec2, to: Vec2, width: number): Vec2[] {
  const along = minus(to, from);
  const aside = width / (distance(from, to) || 1);
  const turns = Array.from({ length: COILS }, (_, i) =>
    plus(plus(from, along, 0.15 + (0.7 * (i + 0.5)) / COILS), [-along[1], along[0]], i % 2 ? aside : -aside),
  );
  return [from, plus(from, along, 0.15), ...turns, plus(from, along, 0.85), to];
}

export const jointGizmo: Gizmo<JointData> = {
  type: jointType.name,
  paint(overlay, subject) {
    const { data } = subject.component;
    const stroke = subject.isSelected ? COLOR : `${COLOR}90`;
    const space = multiply(subject.matrix, spaceAt(data.anchor));
    const pixel = 1 / (zoomOf(subject) * scaleOf(space) || 1);
    const anchor = originOf(space);
    const far = toWorld(farSpace(subject), spans(data) ? data.otherAnchor : [0, 0]);
    if (data.jointType === 'spring')
      overlay.polygon(coil(anchor, far, COIL_WIDTH / zoomOf(subject)), { stroke, isOpen: true });
    else overlay.line(anchor, far, { stroke, dash: spans(data) ? [] : [3, 3] });
    overlay.line(originOf(subject.matrix), anchor, { stroke, dash: [3, 3] });
    if (data.jointType === 'hinge' && data.useLimits) {
      const wedge = transformAll(space, [[0, 0], ...arc(...data.limits, LIMIT_RADIUS * pixel)]);
      overlay.polygon(wedge, { stroke, fill: `${COLOR}26` });
    }
    if (data.jointType === 'slider') {
      const reach = data.useLimits
        ? data.limits.map((end) => end / (scaleOf(space) || 1))
        : [-FREE_RAIL * pixel, FREE_RAIL * pixel];
      const [from, to] = reach.map((length) => toWorld(space, polar(data.axis, length)));
      overlay.line(from, to, { stroke, width: 2.5, dash: data.useLimits ? [] : [8, 4] });
    }
    for (const end of spans(data) ? [anchor, far] : [anchor])
      overlay.screenCircle(overlay.viewpoint.toScreen(end), 4, { stroke, fill: GIZMO_COLORS.shadow, width: 1.5 });
  },
  handles(subject) {
    const { data } = subject.component;
    const near = handlesIn(subject, subject.matrix, COLOR)('Move anchor', data.anchor, (anchor) => ({ anchor }));
    const far = handlesIn(subject, farSpace(subject), COLOR);
    return spans(data)
      ? [far('Move other anchor', data.otherAnchor, (otherAnchor) => ({ otherAnchor })), near]
      : [near];
  },
};
