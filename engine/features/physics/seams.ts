import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import { PHYSICS, solverOf } from './state';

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
 * Each pair, both ways round, of a box with locked rotation and a box that it meets only corner to corner. A box that
 * slides along a row of boxes sinks in by a hair, and would hit the side of the next, so such pairs are left out of a step
 * until they share a face. The search sees only bodies that have been through a step.
 */
export function grazingPairs(world: World, dt: number): Set<string> {
  const { library, space } = solverOf(world);
  const pairs = new Set<string>();
  for (const { kind, lead, handle } of world.resource(PHYSICS).bodies.values()) {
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
        if (!otherHalf) continue;
        const { x, y } = other.translation();
        const overlap = Math.max(
          half[0] + otherHalf[0] - Math.abs(x - at.x),
          half[1] + otherHalf[1] - Math.abs(y - at.y),
        );
        if (Math.abs(overlap) < GRAZE) pairs.add(`${own} ${other.handle}`).add(`${other.handle} ${own}`);
      }
    }
  }
  return pairs;
}
