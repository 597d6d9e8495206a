import { cosDegrees } from '../../../base/math/deterministic';
import type { Vec2 } from '../../../base/math/quaternion';
import { dot, lengthOf, minus, plus, times, unit, without } from '../../../base/math/vec2';
import { NO_ENTITY } from '../../../world/entity';
import type { World } from '../../../world/world';
import { hasTriggers } from '../crossings';
import { PHYSICS, solverOf, toVec2 } from '../state';
import { displaced, pushBody } from './displacement';
import type { Walker } from './footing';
import { type CharacterMover, type MoverState, moverGravity, moverState, upOf } from './mover-state';
import { Surroundings } from './surroundings';
import { deflect, fly, walk } from './walking';

/** The cosine of 45 degrees. A face that looks down more squarely than that is a ceiling. */
const LEAST_CEILING = Math.SQRT1_2;

/**
 * On a steep slope, the level speed that its fall needs. A script sets that speed anew in every step, which would
 * otherwise brake the slide to a crawl.
 */
function slidingVelocity({ velocity, slope }: MoverState, up: Vec2): Vec2 {
  if (!slope || dot(velocity, up) >= 0 || dot(velocity, slope) >= 0) return velocity;
  const level = without(slope, up);
  return plus(velocity, level, -dot(velocity, slope) / (dot(level, level) || 1));
}

/** What is left of a velocity once the walls of this step have taken their share. */
function afterWalls(world: World, walker: Walker, before: Vec2, isWalking: boolean, dt: number): Vec2 {
  const { up, walls } = walker;
  let velocity = before;
  for (const [i, wall] of walls.entries()) {
    const isNew = walls.findIndex(({ obstacle }) => obstacle.body === wall.obstacle.body) === i;
    const level = unit(without(wall.normal, up));
    const yielded = times(level, isNew ? -pushBody(world, walker, wall, before, dt) : 0);
    // To a walker, whatever stops it is an upright wall.
    const normal = isWalking ? (lengthOf(level) > 0 ? level : unit(without(times(before, -1), up))) : wall.normal;
    velocity = plus(yielded, deflect(up, minus(velocity, yielded), normal));
  }
  return lengthOf(up) === 0 && dot(velocity, before) < 0 ? [0, 0] : velocity;
}

function noteWalls(state: MoverState, { walls, up }: Walker): void {
  const normals = walls.map(({ normal }) => normal);
  state.wall = normals.findLast((normal) => dot(normal, up) > -LEAST_CEILING) ?? [0, 0];
  state.ceiling = normals.findLast((normal) => dot(normal, up) <= -LEAST_CEILING) ?? [0, 0];
  state.slope = state.grounded ? undefined : normals.findLast((normal) => dot(normal, up) > 1e-3);
}

/** Moves the object by its velocity, sliding its first shape along whatever is in the way. */
export function moveCharacter(world: World, mover: CharacterMover, dt: number): void {
  const { entity, data } = mover;
  const body = world.resource(PHYSICS).bodies.get(entity);
  if (body?.lead.data.bodyType !== 'kinematic' || body.lead.state.colliders.length === 0) return;
  const collider = solverOf(world).space.getCollider(body.lead.state.colliders[0]);
  const state = moverState(mover);
  const [gravity, up] = [moverGravity(world, data), upOf(world, data)];
  const leastFloor = cosDegrees(data.maxSlope) - 1e-4;
  const start = toVec2(collider.translation());
  const walker: Walker = {
    data,
    around: new Surroundings(world, body.lead, collider, leastFloor),
    up,
    isFloor: (normal) => dot(normal, up) >= leastFloor,
    path: [start],
    walls: [],
  };
  const isRising = dot(state.velocity, up) > 1e-6;
  const isWalking = state.grounded && !isRising && lengthOf(up) > 0;
  const level = without(state.velocity, up);
  if (lengthOf(level) > 1e-3 && !state.slope) state.facing = unit(level);

  const from = displaced(world, walker, start, state.ground, dt);
  const velocity = slidingVelocity(state, up);
  // The mean velocity of the step makes a jump the same height at any step rate.
  const { at, footing, hasLanded } = isWalking
    ? { ...walk(walker, from, times(level, dt), state.floor), hasLanded: false }
    : fly(walker, from, times(plus(velocity, gravity, dt / 2), dt), !isRising);

  const left = afterWalls(world, walker, plus(velocity, gravity, dt), isWalking, dt);
  state.velocity = footing || hasLanded ? without(left, up) : left;
  state.grounded = footing !== undefined;
  state.ground = footing?.obstacle.entity ?? NO_ENTITY;
  state.floor = footing?.normal ?? [0, 0];
  noteWalls(state, walker);
  const [x, y] = world.transforms.worldPosition(entity);
  world.transforms.setWorldPosition(entity, x + at[0] - start[0], y + at[1] - start[1]);
  if (hasTriggers(world)) body.route = [...walker.path, at].map((point) => plus([x, y], minus(point, start)));
}
