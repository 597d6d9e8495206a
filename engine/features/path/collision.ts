import { atan2, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import type { PathShapes, PlainShape } from '../physics/api';
import { convexPartsOf, outlineOf } from './area';
import { along, between, type Curve } from './curve';
import { curveOf, pathOf } from './track';

const solids = new WeakMap<Curve, Partial<PlainShape>[]>();

function solidOf(curve: Curve): Partial<PlainShape>[] {
  const shapes =
    solids.get(curve) ?? convexPartsOf(outlineOf(curve)).map((points) => ({ type: 'polygon' as const, points }));
  solids.set(curve, shapes);
  return shapes;
}

/** Capsules share their round ends, so the chain has no gap or step at a bend. */
function chainOf({ points, distances }: Curve, radius: number): Partial<PlainShape>[] {
  return points.slice(1).map((to, i) => {
    const [dx, dy] = along(to, points[i], -1);
    return {
      type: 'capsule',
      radius,
      height: distances[i + 1] - distances[i] + 2 * radius,
      position: between(points[i], to, 0.5),
      // A capsule stands upright.
      rotation: atan2(dy, dx) * RADIANS_TO_DEGREES - 90,
    };
  });
}

export const pathShapes: PathShapes = (world, entity, { type, radius }) => {
  const path = pathOf(world, entity);
  if (!path) return [];
  return type === 'pathFill' ? solidOf(curveOf(path)) : chainOf(curveOf(path), radius);
};
