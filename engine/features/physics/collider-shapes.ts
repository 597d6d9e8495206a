import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { Bounds } from '../../base/math/affine';
import { cornersOf } from '../../base/math/bounds';
import { cos, sin } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import { type Convex, placedConvex } from './convex';
import { PHYSICS, solverOf, toVec2 } from './state';

export const turnOf = (radians: number): Vec2 => (radians === 0 ? [1, 0] : [cos(radians), sin(radians)]);

/** It asks the solver, since a collider's `shape` has other rounding before a restore than after. */
function readShape({ ShapeType }: typeof RAPIER, collider: RAPIER.Collider): Convex {
  const type = collider.shapeType();
  if (type === ShapeType.Cuboid) {
    const { x, y } = collider.halfExtents() as RAPIER.Vector;
    return { points: cornersOf({ left: -x, bottom: -y, right: x, top: y }), radius: 0 };
  }
  if (type === ShapeType.Ball) return { points: [[0, 0]], radius: collider.radius() };
  if (type === ShapeType.Capsule)
    return { points: [-1, 1].map((side) => [0, side * collider.halfHeight()]), radius: collider.radius() };
  const numbers = collider.vertices();
  return {
    points: Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]),
    radius: 0,
  };
}

/** About the collider's own origin, unturned. */
export function ownShapeOf(world: World, collider: RAPIER.Collider): Convex {
  const { library, shapes } = solverOf(world);
  const shape = shapes.get(collider) ?? readShape(library, collider);
  shapes.set(collider, shape);
  return shape;
}

/** Turned as in the world, and by default placed there too. */
export function shapeOf(world: World, collider: RAPIER.Collider, at = toVec2(collider.translation())): Convex {
  return placedConvex(ownShapeOf(world, collider), at, turnOf(collider.rotation()));
}

/** Those that Rapier's search tree does not know of yet, or knows at an old place. */
export function unindexedColliders(world: World): RAPIER.Collider[] {
  const { space } = solverOf(world);
  const { owners, unindexed, unindexedColliders: handles, bodies } = world.resource(PHYSICS);
  const found: RAPIER.Collider[] = [];
  if (unindexed.size > 0) space.propagateModifiedBodyPositionsToColliders();
  for (const entity of unindexed) {
    const body = bodies.get(entity);
    const rigid = body && space.getRigidBody(body.handle);
    for (let i = 0; rigid && i < rigid.numColliders(); i++) found.push(rigid.collider(i));
  }
  for (const handle of handles) if (owners.has(handle)) found.push(space.getCollider(handle));
  return found;
}

/** Every collider that meets an area, and some that do not, in an order that a restore does not change. */
export function collidersIn(world: World, { left, bottom, right, top }: Bounds): RAPIER.Collider[] {
  const { owners } = world.resource(PHYSICS);
  const found = new Set(unindexedColliders(world));
  solverOf(world).space.collidersWithAabbIntersectingAabb(
    { x: (left + right) / 2, y: (bottom + top) / 2 },
    { x: (right - left) / 2, y: (top - bottom) / 2 },
    (collider) => Boolean(found.add(collider)),
  );
  return [...found].filter((collider) => collider && owners.has(collider.handle)).sort((a, b) => a.handle - b.handle);
}
