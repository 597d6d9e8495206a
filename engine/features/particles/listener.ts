import { TIME_TOLERANCE } from '../../base/math/scalar';
import { scriptsOf } from '../../scripting/api/service';
import type { ScriptValue } from '../../scripting/api/values';
import type { World } from '../../world/world';
import type { ParticleDesc } from './descriptor';
import { type Effect, effectTime } from './effect';
import { emissionEnd } from './schedule';

export const EMITTER_STATE = { sleeping: 0, prespawn: 1, spawning: 2, postspawn: 3 };
export const STATE_ORDER = [
  EMITTER_STATE.prespawn,
  EMITTER_STATE.spawning,
  EMITTER_STATE.postspawn,
  EMITTER_STATE.sleeping,
];

/** How many of the states in `STATE_ORDER` an emitter has reached. */
export function statesReached(desc: ParticleDesc, time: number, stoppedAt = Infinity): number {
  const end = Math.min(emissionEnd(desc), stoppedAt);
  const starts = [0, Math.min(desc.startDelay, end), end, end + desc.lifetime[1]];
  return starts.filter((start) => time >= start - TIME_TOLERANCE).length;
}

/** What scripts know an emitter by: its name, or else its number from 1. */
export const emitterId = (names: readonly string[], index: number): ScriptValue =>
  index < names.length ? { $: 'hash', text: names[index] } : index + 1;

/** Tells the function that was given to `play` of each state that an emitter has entered, skipping none. */
export function tellListener(world: World, effect: Effect): void {
  const { state, data } = effect;
  const runtime = scriptsOf(world);
  if (!state?.listener || !runtime) return;
  const { callback, told } = state.listener;
  const id = { $: 'hash', text: effect.id } as const;
  data.emitters.forEach((desc, i) => {
    const reached = effect.enabled ? statesReached(desc, effectTime(world, effect), state.end) : STATE_ORDER.length;
    for (told[i] ??= 0; told[i] < reached; told[i]++)
      runtime.invoke(callback, id, emitterId(data.emitterNames, i), STATE_ORDER[told[i]]);
  });
  if (told.some((count) => count < STATE_ORDER.length)) return;
  state.listener = undefined;
  runtime.release(callback);
}
