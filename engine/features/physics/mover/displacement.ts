// How other bodies move a character, and how it moves them.
import { boundsAround, overlaps } from '../../../base/math/bounds';
import type { Vec2 } from '../../../base/math/quaternion';
import { dot, lengthOf, minus, plus, times, without } from '../../../base/math/vec2';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { castBetween, GRAZE, separation } from '../convex';
import { PHYSICS, solverOf, toVec2, toVector } from '../state';
import type { Walker } from './footing';
import { type Hit, type Obstacle, platformVelocity } from './surroundings';

const MAX_TURNS = 4;
/** Pixels. A platform that has gone further past a character in one step has missed it. */
const PLATFORM_REACH = 16;
/** Pixels. A body that has come further in one step was put there, and has pushed nothing on the way. */
const LONGEST_PUSH = 64;

/** Slides it along whatever is in the way, apart from what pushes it and what it is inside already. */
function shove({ around, path }: Walker, from: Vec2, move: Vec2, pusher: Entity): Vec2 {
  let [at, rest] = [from, move];
  const blocks = ({ obstacle: { entity, body, barrier } }: Hit): boolean =>
    (entity !== pusher || body.kind === 'static') &&
    body.kind !== 'dynamic' &&
    separation(barrier, at).distance >= -GRAZE;
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const hit = around.hits(at, rest).find(blocks);
    const share = hit ? Math.max(0, hit.distance) / lengthOf(rest) : 1;
    at = plus(at, rest, share);
    path.push(at);
    if (!hit) break;
    rest = without(times(rest, 1 - share), hit.normal);
  }
  return at;
}

/** The move that takes it out of an obstacle. `before` is where it was against that obstacle before either moved. */
function wayOut({ around }: Walker, obstacle: Obstacle, at: Vec2, before: Vec2): Vec2 | undefined {
  const { barrier, isOneWay } = obstacle;
  const entry = separation(barrier, before).distance >= -GRAZE ? castBetween(barrier, before, at) : undefined;
  if (entry) {
    // Out by the face that it went in at, which for a fast platform is not the nearest.
    const depth = -dot(minus(at, before), entry.normal) * (1 - entry.distance / lengthOf(minus(at, before)));
    return around.isSolid(obstacle, entry.normal) ? times(entry.normal, depth + around.skin) : undefined;
  }
  const { distance, normal } = separation(barrier, at);
  return distance < -GRAZE && !isOneWay ? times(normal, around.skin - distance) : undefined;
}

/** Where it is once its ground has carried it, and all else that has moved into it has pushed it. Dynamic bodies give way. */
export function displaced(world: World, walker: Walker, start: Vec2, ground: Entity, dt: number): Vec2 {
  const { space } = solverOf(world);
  const carried = times(platformVelocity(space, world.resource(PHYSICS).bodies.get(ground), start), dt);
  let at = lengthOf(carried) > 0 ? shove(walker, start, carried, ground) : start;
  for (const obstacle of walker.around.near(at, PLATFORM_REACH)) {
    if (obstacle.body.kind === 'dynamic') continue;
    const shift = times(platformVelocity(space, obstacle.body, start), dt);
    const isLeap = lengthOf(shift) > LONGEST_PUSH && !obstacle.isOneWay;
    const before = isLeap ? at : plus(start, shift);
    const out = overlaps(obstacle.bounds, boundsAround([before, at])) && wayOut(walker, obstacle, at, before);
    if (out) at = shove(walker, at, out, obstacle.entity);
  }
  return at;
}

/** Pushes a dynamic body that is in its way, and returns the speed at which that now gives way. */
export function pushBody(
  world: World,
  { data, up }: Walker,
  { obstacle, normal }: Hit,
  velocity: Vec2,
  dt: number,
): number {
  if (data.pushForce === 0 || obstacle.body.kind !== 'dynamic') return 0;
  const rigid = solverOf(world).space.getRigidBody(obstacle.body.handle);
  // Level, so that a ball is not driven into the floor; and at the centre of mass, so that a crate does not tip.
  const level = without(times(normal, -1), up);
  if (lengthOf(level) < 0.1) return 0;
  const way = times(level, 1 / lengthOf(level));
  const lacking = dot(velocity, way) - dot(toVec2(rigid.linvel()), way);
  if (lacking > 0)
    rigid.applyImpulse(toVector(times(way, Math.min(lacking * rigid.mass(), data.pushForce * dt))), true);
  return Math.max(0, dot(toVec2(rigid.linvel()), way));
}
