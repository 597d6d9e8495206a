import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { Vec2 } from '../../../base/math/quaternion';
import type { World } from '../../../world/world';
import { shapeOf } from '../collider-shapes';
import type { Convex } from '../convex';
import { isPathShape } from '../shapes';
import { PHYSICS, solverOf } from '../state';

/** Pixels. Boxes that overlap by less than this are level with each other. */
const GRAZE = 1;
/** Pixels beyond a step's travel within which the solver may already make a contact. */
const LOOKAHEAD = 4;

/** Half of the width and height of a box whose sides follow the world's axes. Undefined for any other shape. */
function uprightHalf(library: typeof RAPIER, collider: RAPIER.Collider): Vec2 | undefined {
  const half = collider.shapeType() === library.ShapeType.Cuboid ? collider.halfExtents() : undefined;
  const quarters = collider.rotation() / (Math.PI / 2);
  if (!half || Math.abs(quarters - Math.round(quarters)) > 1e-4) return undefined;
  return Math.round(quarters) % 2 === 0 ? [half.x, half.y] : [half.y, half.x];
}

/**
 * Whether a box is beside a piece of a path, and would meet only its top corner. The further off it is, the higher that
 * corner may be, since the ground between them may slope.
 */
function grazesPiece({ points, radius }: Convex, at: RAPIER.Vector, half: Vec2): boolean {
  const side = Math.sign(points[0][0] - at.x);
  const nearest = Math.min(...points.map(([x]) => (x - at.x) * side));
  const top = Math.max(...points.flatMap(([x, y]) => ((x - at.x) * side < nearest + 0.01 ? y : []))) + radius;
  const gap = nearest - half[0];
  const [rise, slack] = [top - (at.y - half[1]), Math.max(0, gap)];
  return gap > -GRAZE && rise < GRAZE + slack && rise > -LOOKAHEAD - slack;
}

/**
 * Each pair, both ways round, of a box with locked rotation and a box or a piece of a path that it meets only corner to
 * corner. A box that slides along a row of boxes sinks in by a hair, and would hit the side of the next, so such pairs are left out of a step
 * until they share a face. The search sees only bodies that have been through a step.
 */
export function grazingPairs(world: World, dt: number): Set<string> {
  const { library, space } = solverOf(world);
  const pairs = new Set<string>();
  const leaveOut = (own: number, { handle }: RAPIER.Collider): unknown =>
    pairs.add(`${own} ${handle}`).add(`${handle} ${own}`);
  const { bodies, owners } = world.resource(PHYSICS);
  for (const { kind, lead, handle } of bodies.values()) {
    if (kind !== 'dynamic' || !lead.data.lockedRotation) continue;
    const velocity = space.getRigidBody(handle).linvel();
    for (const own of lead.state.colliders) {
      const half = uprightHalf(library, space.getCollider(own));
      if (!half) continue;
      const at = space.getCollider(own).translation();
      const reach = {
        x: half[0] + Math.abs(velocity.x) * dt + LOOKAHEAD,
        y: half[1] + Math.abs(velocity.y) * dt + LOOKAHEAD,
      };
      const near: RAPIER.Collider[] = [];
      space.collidersWithAabbIntersectingAabb(at, reach, (other) => near.push(other) > 0);
      for (const other of near) {
        const otherHalf = uprightHalf(library, other);
        if (!otherHalf) {
          const isOfPath = owners.get(other.handle)?.data.shapes.some(isPathShape);
          if (isOfPath && grazesPiece(shapeOf(world, other), at, half)) leaveOut(own, other);
          continue;
        }
        const { x, y } = other.translation();
        const overlap = Math.max(
          half[0] + otherHalf[0] - Math.abs(x - at.x),
          half[1] + otherHalf[1] - Math.abs(y - at.y),
        );
        if (Math.abs(overlap) < GRAZE) leaveOut(own, other);
      }
    }
  }
  return pairs;
}
