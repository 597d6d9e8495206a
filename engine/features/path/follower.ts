import { invert } from '../../base/math/affine';
import { atan2, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp, TIME_TOLERANCE } from '../../base/math/scalar';
import { plus } from '../../base/math/vec2';
import type { Component } from '../../world/component';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import type { FollowerData } from './schema';
import { type Path, pathOf, type Track } from './track';

export interface FollowerState {
  /** It is on the way back of `backAndForth`, against the sign of its speed. */
  isReturning: boolean;
  /** Seconds left of its pause at an end. */
  waiting: number;
  /** Whether the follower has already reported that it has no path. */
  isLost: boolean;
}

/** The state is absent in the editor's viewport. */
export type Follower = Component<FollowerData, FollowerState | undefined>;

/** Progress this near to an end has reached it, so that rounding costs no step. */
const END_TOLERANCE = 1e-9;

/** Undefined too for a path that would move with the follower, which could never catch up with it. */
export function followedPath(world: World, { entity, data }: Follower): Path | undefined {
  const path = pathOf(world, data.path === NO_ENTITY ? world.parentOf(entity) : data.path);
  for (let at = path?.entity ?? NO_ENTITY; at !== NO_ENTITY; at = world.parentOf(at))
    if (at === entity) return undefined;
  return path;
}

const isForward = (speed: number, state: FollowerState | undefined): boolean =>
  speed >= 0 !== (state?.isReturning ?? false);

/**
 * Moves the progress on by `dt` seconds. Returns the end that it reached, if any: 0 or 1. However fast it is, that is at
 * most one a step.
 */
export function advance(data: FollowerData, state: FollowerState, length: number, dt: number): number | undefined {
  const { mode, speed, pause, playing } = data;
  if (mode !== 'backAndForth') state.isReturning = false;
  if (!playing || speed === 0 || !(length > 0 && dt > 0)) return undefined;
  const waited = Math.min(state.waiting, dt);
  state.waiting -= waited;
  if (dt - waited < TIME_TOLERANCE) return undefined;

  // From here on, progress is measured from the end that it is leaving.
  const measured = (progress: number): number => (isForward(speed, state) ? progress : 1 - progress);
  let from = measured(clamp(data.progress, 0, 1));
  if (from === 1) {
    if (mode === 'once') return undefined;
    state.isReturning = mode === 'backAndForth' && !state.isReturning;
    from = 0;
  }
  const to = from + (Math.abs(speed) * (dt - waited)) / length;
  if (to < 1 - END_TOLERANCE) {
    data.progress = measured(to);
    return undefined;
  }
  const end = measured(1);
  if (mode === 'once' || pause > 0 || to <= 1) {
    data.progress = end;
    state.waiting = mode === 'once' ? 0 : pause;
  } else {
    if (mode === 'backAndForth' && Math.floor(to) % 2 === 1) state.isReturning = !state.isReturning;
    data.progress = measured(to % 1);
  }
  return end;
}

/** Degrees in the parent's space of a direction in the world's. */
function localAngle(world: World, entity: Entity, [x, y]: Vec2): number {
  const parent = world.parentOf(entity);
  const m = parent === NO_ENTITY ? undefined : invert(world.transforms.worldMatrix(parent));
  return (m ? atan2(m[1] * x + m[4] * y, m[0] * x + m[3] * y) : atan2(y, x)) * RADIANS_TO_DEGREES;
}

/** Where its progress puts it: a point in world space and, if it turns, an angle in its parent's. */
export function placeOf(world: World, follower: Follower, track: Track): { point: Vec2; angle?: number } {
  const { progress, rotates, offset, speed } = follower.data;
  const { point, direction } = track.spotAt(progress * track.length);
  if (!rotates) return { point: plus(point, offset) };
  const ahead = plus([0, 0], direction, isForward(speed, follower.state) ? 1 : -1);
  return {
    point: plus(plus(point, ahead, offset[0]), [-ahead[1], ahead[0]], offset[1]),
    angle: localAngle(world, follower.entity, ahead),
  };
}

export function place(world: World, follower: Follower, track: Track): void {
  const { point, angle } = placeOf(world, follower, track);
  world.transforms.setWorldPosition(follower.entity, ...point);
  if (angle !== undefined) world.transforms.setAngle(follower.entity, angle);
}
