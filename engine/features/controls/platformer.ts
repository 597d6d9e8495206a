import type { Vec2 } from '../../base/math/quaternion';
import { dot, lengthOf, plus, times } from '../../base/math/vec2';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import { type CharacterMover, moverGravity, moverState, QUERIES, upOf } from '../physics/api';
import type { PlatformerData } from './schema';
import { faceSprites, steered, strengthOf } from './steering';

/** How far a stick must be pushed to count as a button. */
const PUSHED = 0.5;

interface JumpState {
  wasHeld: boolean;
  /** Seconds for which a press still counts, and for which it may still jump as if from the ground. */
  bufferLeft: number;
  coyoteLeft: number;
  airJumpsUsed: number;
  /** The character is on the way up from a jump that has not been cut short. */
  isRising: boolean;
}

export type PlatformerControls = Component<PlatformerData, JumpState>;

/** Whether it takes off in this step. With `down` held on a one-way platform, it drops instead. */
function takesOff(world: World, { entity, data, state }: PlatformerControls, isGrounded: boolean): boolean {
  if (state.bufferLeft <= 0) return false;
  const isFromGround = isGrounded || state.coyoteLeft > 0;
  if (!isFromGround && state.airJumpsUsed >= data.airJumps) return false;
  if (!isFromGround) state.airJumpsUsed++;
  [state.bufferLeft, state.coyoteLeft] = [0, 0];
  const wantsDrop = isGrounded && strengthOf(world.game, data, 'down') > PUSHED;
  return !(wantsDrop && world.game.services.get(QUERIES).dropThrough(world, entity));
}

export function runAndJump(world: World, controls: PlatformerControls, mover: CharacterMover, dt: number): void {
  const { game } = world;
  controls.state ??= { wasHeld: false, bufferLeft: 0, coyoteLeft: 0, airJumpsUsed: 0, isRising: false };
  const { entity, data, state } = controls;
  const isHeld = strengthOf(game, data, 'jump') > PUSHED;
  // It counts in real time, so a press survives a hit-stop but not a pause.
  state.bufferLeft = isHeld && !state.wasHeld ? data.jumpBuffer + 1e-6 : Math.max(0, state.bufferLeft - game.dt);
  state.wasHeld = isHeld;
  if (dt <= 0) return;

  const body = moverState(mover);
  const up = upOf(world, mover.data);
  // Right stays right for a character that walks on the ceiling.
  const side: Vec2 = lengthOf(up) === 0 ? [1, 0] : times([up[1], -up[0]], up[1] < 0 ? -1 : 1);
  const way = strengthOf(game, data, 'right') - strengthOf(game, data, 'left');
  const grip = body.grounded ? 1 : data.airControl;
  const run = steered(data, times(side, dot(body.velocity, side)), times(side, way * data.speed), dt, grip);

  let rise = dot(body.velocity, up);
  state.coyoteLeft = body.grounded ? data.coyoteTime : Math.max(0, state.coyoteLeft - dt);
  if (body.grounded) state.airJumpsUsed = 0;
  if (takesOff(world, controls, body.grounded)) {
    rise = Math.sqrt(2 * lengthOf(moverGravity(world, mover.data)) * data.jumpHeight);
    state.isRising = true;
    const to = { world: world.id, entity };
    world.post({ to, name: 'jumped', data: {}, sender: { ...to, component: controls.id } });
  } else if (state.isRising && (rise <= 0 || !isHeld)) {
    if (rise > 0) rise *= 1 - data.jumpCut;
    state.isRising = false;
  }
  body.velocity = plus(run, up, data.maxFallSpeed > 0 ? Math.max(rise, -data.maxFallSpeed) : rise);
  faceSprites(world, controls, way);
}
