import { atan2, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import { plus } from '../../base/math/vec2';
import type { PathShapes, PlainShape } from '../physics/api';
import { convexPartsOf, outlineOf } from './area';
import { between, type Curve } from './curve';
import { curveOf, pathOf } from './track';

/** By a curve, and then by the radius of a line along it, or -1 for its fill. */
const known = new WeakMap<Curve, Map<number, Partial<PlainShape>[]>>();

/** A script that animates a radius must not fill memory. */
const MAX_RADII = 4;

const solidOf = (curve: Curve): Partial<PlainShape>[] =>
  convexPartsOf(outlineOf(curve)).map((points) => ({ type: 'polygon', points }));

/** Capsules share their round ends, so the chain has no gap or step at a bend. */
function chainOf({ points, distances }: Curve, radius: number): Partial<PlainShape>[] {
  return points.slice(1).map((to, i) => {
    const [dx, dy] = plus(to, points[i], -1);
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
  const [curve, key] = [curveOf(path), type === 'pathFill' ? -1 : radius];
  const byRadius = known.get(curve) ?? new Map<number, Partial<PlainShape>[]>();
  if (byRadius.size > MAX_RADII) byRadius.clear();
  const shapes = byRadius.get(key) ?? (type === 'pathFill' ? solidOf(curve) : chainOf(curve, radius));
  known.set(curve, byRadius.set(key, shapes));
  return shapes;
};
