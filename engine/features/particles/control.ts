import { mix32 } from '../../base/math/random';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { createDesc, type ParticleDesc } from './descriptor';
import { type Effect, effectTime } from './effect';
import { linger } from './lingering';
import { validationError } from './validation';

/** Effects draw their seeds apart from the game's random numbers, so that adding one changes no gameplay. */
const PLAYS: ResourceType<{ count: number }> = { name: 'particlePlays', create: () => ({ count: 0 }) };

/** Starts the clock again, with a new seed unless the component fixes one. */
export function activate(world: World, effect: Effect): void {
  const seed = effect.data.seed || mix32(mix32(world.game.state.seed) + ++world.resource(PLAYS).count);
  effect.state = { startedAt: world.timeOf(effect.entity), seed, births: [] };
  world.components.redraw(effect);
}

/** Validates and copies the descriptors, reseeds, and enables the component. It throws, changing nothing, on a bad one. */
export function play(world: World, effect: Effect, descs: Partial<ParticleDesc> | Partial<ParticleDesc>[]): void {
  const emitters = [descs].flat();
  for (const desc of emitters) {
    const error = validationError(desc);
    if (error !== '') throw new Error(`${world.idOf(effect.entity)}#${effect.id} cannot play: ${error}`);
  }
  linger(world, effect, true);
  effect.data.emitters = emitters.map(createDesc);
  effect.state = undefined;
  world.components.setEnabled(effect, true);
  if (!effect.state) activate(world, effect);
}

/** Plays the component's own emitters from the start. */
export function restart(world: World, effect: Effect): void {
  play(world, effect, effect.data.emitters);
}

/** Disables the component, so that its particles vanish at once. */
export function stop(world: World, effect: Effect): void {
  world.components.setEnabled(effect, false);
}

/** Emits no more. The living particles finish, and then the component is disabled. */
export function stopEmitting(world: World, effect: Effect): void {
  if (effect.enabled && effect.state) effect.state.end ??= effectTime(world, effect);
}

/** A copy of one of its descriptors; undefined for a bare component. */
export function getDesc(effect: Effect, index = 0): ParticleDesc | undefined {
  const desc = effect.data.emitters[index];
  return desc && createDesc(desc);
}
