import { mix32 } from '../../base/math/random';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { type Effect, effectTime, recordBirths } from './effect';
import { effectLength } from './schedule';
import { particleFxType } from './schema';

/** Seconds between the end of an effect and its next showing. */
const LOOP_PAUSE = 0.4;

/** Start times by address, so that a clock outlives a component that an edit removes and adds again. */
const PREVIEW: ResourceType<Map<string, number>> = { name: 'particlePreview', create: () => new Map() };

const addressOf = (world: World, effect: Effect): string => `${world.idOf(effect.entity)}#${effect.id}`;

export const isPreviewing = (world: World): boolean => world.state.resources.has(PREVIEW.name);

/** From now on every effect of this world plays, whatever `autoplay` says, and those that end play again. */
export function previewEffects(world: World): void {
  world.resource(PREVIEW);
  for (const effect of world.components.all(particleFxType)) resumePreview(world, effect as Effect);
}

/** Shows the effect as it is now, on the clock that its address already has. */
export function resumePreview(world: World, effect: Effect): void {
  const address = addressOf(world, effect);
  const clocks = world.resource(PREVIEW);
  const startedAt = clocks.get(address) ?? world.state.time;
  clocks.set(address, startedAt);
  const seed = effect.data.seed || [...address].reduce((hash, letter) => mix32(hash + letter.charCodeAt(0)), 0);
  effect.state = { startedAt, seed, births: effect.state?.births ?? [] };
  recordBirths(world, effect, 0);
}

/** Jumps a playing effect to any moment. World-space particles are placed as if the emitter had stood still. */
export function seekEffect(world: World, effect: Effect, seconds: number): void {
  if (!effect.state) return;
  effect.state = { ...effect.state, startedAt: world.state.time - seconds, births: [] };
  if (isPreviewing(world)) world.resource(PREVIEW).set(addressOf(world, effect), effect.state.startedAt);
  recordBirths(world, effect, 0);
}

export function loopPreview(world: World, effect: Effect): void {
  const period = effectLength(effect.data.emitters) + LOOP_PAUSE;
  const time = effectTime(world, effect);
  if (time >= period) seekEffect(world, effect, time % period);
}
