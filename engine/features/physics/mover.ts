import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { cosDegrees, hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import { type CharacterMover, gravityOf, PHYSICS, solverOf, toVec2, toVector } from './state';
import { dot, type Obstacle, plus, pushedClear, SKIN, sweep } from './sweep';

const MAX_SLIDES = 4;

interface Walker {
  /** Against gravity; 0, 0 without it. */
  up: Vec2;
  isWalking: boolean;
  isFloor(normal: Vec2): boolean;
  sweep(from: Vec2, move: Vec2): Obstacle | undefined;
}

interface Slide {
  at: Vec2;
  /** The normals of the walls and ceilings that it met. */
  walls: Vec2[];
}

const without = (vector: Vec2, unit: Vec2): Vec2 => plus(vector, unit, -dot(vector, unit));

export function moverState(mover: CharacterMover): CharacterMover['state'] {
  mover.state ??= { velocity: [0, 0], grounded: false };
  return mover.state;
}

function slide(walker: Walker, from: Vec2, move: Vec2): Slide {
  const walls: Vec2[] = [];
  let [at, rest] = [from, move];
  for (let i = 0; i < MAX_SLIDES; i++) {
    const hit = walker.sweep(at, rest);
    if (!hit) return { at: plus(at, rest, 1), walls };
    const share = Math.max(0, hit.distance) / hypot(...rest);
    [at, rest] = [plus(at, rest, share), plus([0, 0], rest, 1 - share)];
    let { normal } = hit;
    if (walker.isFloor(normal)) {
      // A fall ends on a floor, and does not turn into a slide down its slope.
      if (dot(rest, walker.up) < 0) rest = without(rest, walker.up);
    } else {
      // To a walker, a slope that is too steep is an upright wall.
      const level = without(normal, walker.up);
      if (walker.isWalking && hypot(...level) > 1e-3) normal = plus([0, 0], level, 1 / hypot(...level));
      walls.push(normal);
    }
    rest = plus(rest, normal, -Math.min(0, dot(rest, normal)));
  }
  return { at, walls };
}

function floorBelow(walker: Walker, at: Vec2, reach: number): Obstacle | undefined {
  const { up } = walker;
  // Where a corner comes down exactly on a corner, as at a seam, the normal is arbitrary: look just beside it too.
  for (const aside of [0, SKIN / 2, -SKIN / 2]) {
    const hit = walker.sweep(plus(at, [up[1], -up[0]], aside), plus([0, 0], up, -reach));
    if (hit && walker.isFloor(hit.normal)) return hit;
    if (!hit && !walker.isWalking) break;
  }
  return undefined;
}

/** The same move made from higher up, if it gets further and ends on a floor. */
function stepOver(walker: Walker, from: Vec2, move: Vec2, blocked: Slide, height: number): Slide {
  const lift = Math.max(0, walker.sweep(from, plus([0, 0], walker.up, height))?.distance ?? height);
  const raised = slide(walker, plus(from, walker.up, lift), move);
  const floor = floorBelow(walker, raised.at, lift + SKIN);
  const gains = dot(plus(raised.at, blocked.at, -1), move) > 1e-3;
  return floor && gains ? { ...raised, at: plus(raised.at, walker.up, -floor.distance) } : blocked;
}

function groundVelocity(space: RAPIER.World, ground: RAPIER.ColliderHandle | undefined, at: Vec2): Vec2 {
  const rigid = ground === undefined ? undefined : space.getCollider(ground)?.parent();
  return rigid?.isKinematic() ? toVec2(rigid.velocityAtPoint(toVector(at))) : [0, 0];
}

/** Moves the object by its velocity, sliding its first shape along whatever is in the way. */
export function moveCharacter(world: World, mover: CharacterMover, dt: number): void {
  const { entity, data } = mover;
  const lead = world.resource(PHYSICS).bodies.get(entity)?.lead;
  if (lead?.data.bodyType !== 'kinematic' || lead.state.colliders.length === 0) return;
  const solver = solverOf(world);
  const collider = solver.space.getCollider(lead.state.colliders[0]);
  const state = moverState(mover);
  const gravity = plus([0, 0], gravityOf(world), data.gravityScale);
  const up = plus([0, 0], gravity, -1 / (hypot(...gravity) || 1));
  const isRising = dot(state.velocity, up) > 1e-6;
  const walker: Walker = {
    up,
    isWalking: state.grounded && !isRising,
    isFloor: (normal) => dot(normal, up) >= cosDegrees(data.maxSlope) - 1e-4,
    sweep: (from, move) => sweep(solver, collider, from, move),
  };

  const start = toVec2(collider.translation());
  const from = pushedClear(solver, collider, plus(start, groundVelocity(solver.space, state.ground, start), dt));
  // The mean velocity of the step makes a jump the same height at any step rate.
  const move = plus([0, 0], walker.isWalking ? without(state.velocity, up) : plus(state.velocity, gravity, dt / 2), dt);
  let result = slide(walker, from, move);
  if (walker.isWalking && result.walls.length > 0 && data.stepHeight > 0)
    result = stepOver(walker, from, move, result, data.stepHeight);
  const floor = isRising ? undefined : floorBelow(walker, result.at, SKIN + (walker.isWalking ? data.snapDistance : 0));
  const end = floor ? plus(result.at, up, -floor.distance) : result.at;

  let velocity = plus(state.velocity, gravity, dt);
  for (const wall of result.walls) velocity = plus(velocity, wall, -Math.min(0, dot(velocity, wall)));
  state.velocity = floor ? without(velocity, up) : velocity;
  state.grounded = floor !== undefined;
  state.ground = floor?.collider.handle;
  const [x, y] = world.transforms.worldPosition(entity);
  world.transforms.setWorldPosition(entity, x + end[0] - start[0], y + end[1] - start[1]);
}
