import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { World } from '../../../world/world';
import { canCollide, hasSharedBit } from '../groups';
import { type CollisionObject, PHYSICS, solverOf } from '../state';
import { OneWayContacts } from './one-way';
import { grazingPairs } from './seams';

/**
 * Steps the solver, leaving out the pairs that seams, one-way shapes and groups rule out. Rapier asks only about the
 * colliders that `createColliders` has marked, and a hook cannot ask the solver anything.
 */
export function stepSolver(world: World, dt: number): void {
  const { library, space } = solverOf(world);
  const { owners, oneWay } = world.resource(PHYSICS);
  const grazing = grazingPairs(world, dt);
  const platforms = oneWay.size > 0 ? new OneWayContacts(world) : undefined;
  const isShared = hasSharedBit(world);
  const dataOf = (handle: RAPIER.ColliderHandle): CollisionObject['data'] =>
    (owners.get(handle) as CollisionObject).data;
  const canMeet = (a: RAPIER.ColliderHandle, b: RAPIER.ColliderHandle): boolean =>
    owners.has(a) && owners.has(b) && (!isShared || canCollide(world, dataOf(a), dataOf(b)));
  // Of two one-way shapes, the lower one carries the upper.
  const holds = (a: RAPIER.ColliderHandle, b: RAPIER.ColliderHandle): boolean =>
    !platforms ||
    !(oneWay.has(a) || oneWay.has(b)) ||
    (oneWay.has(a) && platforms.blocks(a, b)) ||
    (oneWay.has(b) && platforms.blocks(b, a));
  // Rapier calls hooks only when it is given a queue too.
  const queue = grazing.size > 0 || platforms || isShared ? new library.EventQueue(true) : undefined;
  space.step(queue, {
    filterContactPair: (a, b) =>
      canMeet(a, b) && !grazing.has(`${a} ${b}`) && holds(a, b) ? library.SolverFlags.COMPUTE_IMPULSE : null,
    filterIntersectionPair: canMeet,
  });
  queue?.free();
  platforms?.finish();
}
