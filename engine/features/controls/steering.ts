import type { Vec2 } from '../../base/math/quaternion';
import { lengthOf, minus, plus } from '../../base/math/vec2';
import { actionsOf } from '../../scripting/stdlib/input/actions';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import { type Control, type MovementData, USUAL_TRIGGERS } from './schema';

/** From 0 to 1: how far the action that a field names is held, or else one of the usual keys and buttons. */
export function strengthOf<C extends Control>(game: Game, data: Record<C, string>, control: C): number {
  const name = data[control];
  if (name !== '')
    return Math.max(0, ...actionsOf(game).map((action) => (action.name === name ? Number(action.details.value) : 0)));
  const { held, pressed, gamepads, onScreen = [] } = game.state.input;
  const triggers: readonly string[] = USUAL_TRIGGERS[control];
  if (triggers.some((trigger) => held.has(trigger) || pressed.has(trigger))) return 1;
  const pushed = [...Array.from(gamepads.values(), ({ input, value }) => ({ trigger: input, value })), ...onScreen];
  return Math.max(0, ...pushed.map(({ trigger = '', value }) => (triggers.includes(trigger) ? value : 0)));
}

/** The velocity after a step toward the wanted one. `grip` is a factor on the rates. */
export function steered(data: MovementData, velocity: Vec2, wanted: Vec2, dt: number, grip = 1): Vec2 {
  const rate = lengthOf(wanted) > 0 ? data.acceleration : data.deceleration;
  const change = minus(wanted, velocity);
  const most = rate === 0 && grip > 0 ? Infinity : rate * grip * dt;
  return lengthOf(change) <= most ? wanted : plus(velocity, change, most / lengthOf(change));
}

/** `way` is negative to the left. With 0, the sprites stay as they are. */
export function faceSprites({ components }: World, { entity, data }: Component<MovementData>, way: number): void {
  if (!data.flipsSprites || way === 0) return;
  for (const sprite of components.of(entity)) {
    if (sprite.type !== 'sprite' || Reflect.get(sprite.data, 'flipX') === way < 0) continue;
    Reflect.set(sprite.data, 'flipX', way < 0);
    components.touch(sprite);
  }
}
