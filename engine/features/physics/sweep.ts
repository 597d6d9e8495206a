import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { type Solver, toVec2, toVector } from './state';

/** The gap in pixels that a swept shape keeps from all else, so that seams between shapes never catch it. */
export const SKIN = 0.5;

export const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
export const plus = (a: Vec2, b: Vec2, factor: number): Vec2 => [a[0] + b[0] * factor, a[1] + b[1] * factor];

export interface Obstacle {
  /** How far the shape can go and keep its gap. Negative when it is already closer. */
  distance: number;
  normal: Vec2;
  collider: RAPIER.Collider;
}

/** The flags, groups and exclusions that make a query see the solid shapes that this collider would meet. */
function filterFor(
  { library }: Solver,
  own: RAPIER.Collider,
): [number, number, undefined, RAPIER.RigidBody | undefined] {
  return [library.QueryFilterFlags.EXCLUDE_SENSORS, own.collisionGroups(), undefined, own.parent() ?? undefined];
}

/** The solid shapes that the collider would overlap at this position. */
export function overlapping(solver: Solver, own: RAPIER.Collider, at: Vec2): RAPIER.Collider[] {
  const found: RAPIER.Collider[] = [];
  solver.space.intersectionsWithShape(
    toVector(at),
    own.rotation(),
    own.shape,
    (other) => found.push(other) > 0,
    ...filterFor(solver, own),
  );
  return found;
}

/** What the collider would first meet on a move from this position. */
export function sweep(solver: Solver, own: RAPIER.Collider, from: Vec2, move: Vec2): Obstacle | undefined {
  const length = hypot(...move);
  if (length < 1e-6) return undefined;
  const way = toVector(plus([0, 0], move, 1 / length));
  const hit = solver.space.castShape(
    toVector(from),
    own.rotation(),
    way,
    own.shape,
    0,
    length + SKIN,
    false,
    ...filterFor(solver, own),
  );
  return hit ? { distance: hit.time_of_impact - SKIN, normal: toVec2(hit.normal1), collider: hit.collider } : undefined;
}

/** The position pushed out of whatever has moved into it. Dynamic bodies give way by themselves. */
export function pushedClear(solver: Solver, own: RAPIER.Collider, from: Vec2): Vec2 {
  let at = from;
  for (const other of overlapping(solver, own, from)) {
    const contact = other.parent()?.isDynamic() ? null : other.contactShape(own.shape, toVector(at), own.rotation(), 0);
    if (contact) at = plus(at, toVec2(contact.normal1), SKIN - contact.distance);
  }
  return at;
}
