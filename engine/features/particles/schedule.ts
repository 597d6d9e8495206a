import { TIME_TOLERANCE } from '../../base/math/scalar';
import { ceilExact, getParticleCount, type ParticleDesc } from './descriptor';

/**
 * Where an emitter is in its cycle. Ages are counted back from the newest birth, so every number that a shader works
 * with stays small however long the effect has run.
 */
export interface Schedule {
  slots: number;
  /** The count of births before the newest. Birth `n * slots + i` is life `n` of slot `i`. */
  newest: number;
  /** Seconds since the newest birth. */
  newestAge: number;
  /** Seconds between births; 0 in a burst. */
  interval: number;
}

/** Times are in seconds since the effect was played, and nothing is born after `end`. Undefined before the first birth. */
export function scheduleAt(desc: ParticleDesc, time: number, end = time): Schedule | undefined {
  if (end < time) {
    const last = scheduleAt(desc, end);
    return last && { ...last, newestAge: last.newestAge + time - end };
  }
  const elapsed = time - desc.startDelay;
  if (elapsed < -TIME_TOLERANCE) return undefined;
  const slots = getParticleCount(desc);
  if ('burst' in desc.emission) {
    const life = desc.repeatSeconds > 0 ? Math.floor((elapsed + TIME_TOLERANCE) / desc.repeatSeconds) : 0;
    const newestAge = Math.max(0, elapsed - life * desc.repeatSeconds);
    return { slots, newest: (life + 1) * slots - 1, newestAge, interval: 0 };
  }
  const { rate } = desc.emission;
  const last = desc.duration > 0 ? Math.max(0, ceilExact(desc.duration * rate) - 1) : Number.POSITIVE_INFINITY;
  const newest = Math.min(Math.floor((elapsed + TIME_TOLERANCE) * rate), last);
  const newestAge = Math.max(0, elapsed - newest / rate);
  return { slots, newest: newest + (desc.prewarm ? slots : 0), newestAge, interval: 1 / rate };
}

/** Seconds from play until an emitter makes no more particles. Infinite when it never stops. */
export function emissionEnd({ emission, startDelay, duration, repeatSeconds }: ParticleDesc): number {
  return startDelay + ('burst' in emission ? repeatSeconds && Infinity : duration || Infinity);
}

/** Seconds from play until no particle can be left. Infinite when an emitter never stops. */
export function effectLength(emitters: readonly ParticleDesc[]): number {
  return Math.max(0, ...emitters.map((desc) => emissionEnd(desc) + desc.lifetime[1]));
}
