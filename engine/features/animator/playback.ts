import { TIME_TOLERANCE } from '../../base/math/scalar';
import { scriptsOf } from '../../scripting/api/service';
import { urlOf } from '../../scripting/api/urls';
import { type Callback, hash } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import type { AnimatorData, Clip } from './schema';

/** A clip that is far shorter than a step tells of this many of its rounds in one step, at most. */
const MAX_ROUNDS = 16;

export interface Playback {
  clip: string;
  /** Seconds since it started, over all its rounds. */
  elapsed: number;
  isPlaying: boolean;
  /** No step has been taken since `elapsed` was set, so an event at that very time is still to come. */
  isFresh: boolean;
  callback?: Callback;
}

export type Animator = Component<AnimatorData, Playback | undefined>;

export const clipOf = ({ data, state }: Animator): Clip | undefined =>
  data.clips.find(({ name }) => name === state?.clip);

/** Where on its timeline a clip is. */
export function timeIn({ duration, playback }: Clip, elapsed: number): number {
  if (playback === 'once') return Math.min(elapsed, duration);
  const round = Math.floor((elapsed + TIME_TOLERANCE) / duration);
  const within = Math.max(0, elapsed - round * duration);
  return playback === 'pingpong' && round % 2 === 1 ? duration - within : within;
}

export const hasEnded = ({ playback, duration }: Clip, elapsed: number): boolean =>
  playback === 'once' && elapsed + TIME_TOLERANCE >= duration;

/** The names of the events after `from`, up to and with `to`, in order. */
export function eventsBetween({ duration, playback, events }: Clip, from: number, to: number): string[] {
  const due: { at: number; name: string }[] = [];
  const last = playback === 'once' ? 0 : Math.floor((to + TIME_TOLERANCE) / duration);
  for (let round = Math.max(0, Math.floor(from / duration) - 1, last - MAX_ROUNDS); round <= last; round++) {
    const isBackward = playback === 'pingpong' && round % 2 === 1;
    for (const { time, name } of events) {
      const within = isBackward ? duration - time : time;
      // An event at a turning point belongs to the round that arrives there.
      if (time > duration || (playback === 'pingpong' && round > 0 && within === 0)) continue;
      const at = round * duration + within;
      if (at > from + TIME_TOLERANCE && at <= to + TIME_TOLERANCE) due.push({ at, name });
    }
  }
  return due.sort((a, b) => a.at - b.at).map(({ name }) => name);
}

export function startClip(world: World, animator: Animator, clip: string, elapsed = 0, callback?: Callback): void {
  scriptsOf(world)?.release(animator.state?.callback);
  animator.state = { clip, elapsed, isPlaying: true, isFresh: true, callback };
}

/** Moves it on, and tells of events and of the end. `apply` sets the fields, before anyone hears. */
export function advance(world: World, animator: Animator, dt: number, apply: (clip: Clip, time: number) => void): void {
  const { entity, id, state } = animator;
  const clip = clipOf(animator);
  if (!state?.isPlaying || !clip) return;
  const from = state.elapsed - (state.isFresh ? 3 * TIME_TOLERANCE : 0);
  state.elapsed += dt * animator.data.speed;
  state.isFresh = false;
  apply(clip, timeIn(clip, state.elapsed));
  const to = { world: world.id, entity };
  const sender = { ...to, component: id };
  for (const name of eventsBetween(clip, from, state.elapsed))
    world.post({ to, name: 'animation_event', data: { id: hash(name), clip: hash(clip.name) }, sender });
  if (!hasEnded(clip, state.elapsed)) return;
  const { callback } = state;
  Object.assign(state, { isPlaying: false, callback: undefined });
  const data = { id: hash(clip.name) };
  if (callback) scriptsOf(world)?.finish(callback, hash('animation_done'), data, urlOf(world, entity, id));
  else world.post({ to, name: 'animation_done', data, sender });
}
