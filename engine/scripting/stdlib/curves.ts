import { EASINGS, type Easing } from '../../base/math/easing';
import { lerp, TIME_TOLERANCE } from '../../base/math/scalar';
import { didYouMean } from '../../base/suggest';
import { constants, type Progress, type Property, type ScriptModule } from '../api/api';
import { PLAYBACK_NAMES } from '../api/playback';
import { hasTag, kindOf, numbersOf, quat, type ScriptTable, type ScriptValue, vector3, vector4 } from '../api/values';

const PLAYBACKS = [
  'NONE',
  'ONCE_FORWARD',
  'ONCE_BACKWARD',
  'ONCE_PINGPONG',
  'LOOP_FORWARD',
  'LOOP_BACKWARD',
  'LOOP_PINGPONG',
];
const EASING_NAMES = Object.keys(EASINGS) as Easing[];

/** How a script has asked a value to move. */
export interface Curve {
  playback: number;
  to: ScriptValue;
  easing: ScriptValue;
  duration: number;
  delay?: number;
}

const numbered = (prefix: string, names: string[]): Record<string, number> =>
  Object.fromEntries(names.map((name, i) => [`${prefix}_${name.toUpperCase()}`, i]));

export const animationConstants = (module: string): NonNullable<ScriptModule['constants']> => ({
  ...constants(`How ${module}.animate runs through its duration.`, numbered('PLAYBACK', PLAYBACKS)),
  ...constants(`A curve for ${module}.animate.`, numbered('EASING', EASING_NAMES)),
});

/** A name stands for its constant, in any case and with or without underscores. Any other value stays. */
const byName =
  (what: string, names: readonly string[]) =>
  (value: ScriptValue): ScriptValue => {
    if (typeof value !== 'string') return value;
    const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
    const index = names.findIndex((name) => plain(name) === plain(value));
    if (index < 0) throw new Error(`There is no ${what} "${value}".${didYouMean(value, names)}`);
    return index;
  };

export const easingNamed = byName('easing', EASING_NAMES);
export const playbackNamed = byName('playback', PLAYBACK_NAMES);

/** Whether two paths are one property, or one is a part of the other. */
export const overlap = (a: string, b: string): boolean => a === b || a.startsWith(`${b}.`) || b.startsWith(`${a}.`);

/** Throws unless `what`, whose value is `now`, can follow the curve. */
export function checkCurve(module: string, what: string, now: ScriptValue, curve: Curve): void {
  const { playback, to, easing, duration, delay = 0 } = curve;
  const fits =
    typeof now === 'number' ? typeof to === 'number' : numbersOf(now) && (typeof to === 'number' || numbersOf(to));
  if (!fits) throw new Error(`${what} is ${kindOf(now)}, which cannot be animated to ${kindOf(to)}.`);
  if (!(numbersOf(to) ?? [to]).every(Number.isFinite)) throw new Error('to must be finite, not NaN or infinity.');
  if (PLAYBACKS[playback] === undefined) throw new Error(`playback must be one of ${module}.PLAYBACK_*.`);
  if (Array.isArray(easing) ? easing.length < 2 || !easing.every(Number.isFinite) : !EASING_NAMES[easing as number])
    throw new Error(`easing must be one of ${module}.EASING_*, or a vmath.vector of two or more numbers.`);
  if (duration < 0 || delay < 0) throw new Error('duration and delay must be 0 or more.');
}

/** Defold takes a duration or a delay below 0 as 0. */
export const withoutNegativeTimes = <T extends Curve>(curve: T): T => ({
  ...curve,
  duration: Math.max(0, curve.duration),
  delay: Math.max(0, curve.delay ?? 0),
});

/** How far along the curve it is before easing, from 0 to 1. Undefined during the delay. */
export function progressAt(
  { playback, duration, delay = 0 }: Curve,
  elapsed: number,
): { t: number; isDone: boolean } | undefined {
  const time = elapsed - delay;
  if (time < -TIME_TOLERANCE) return undefined;
  const [repeat, direction] = PLAYBACKS[playback].split('_');
  const isDone = repeat === 'ONCE' && time >= duration - TIME_TOLERANCE;
  const lap = isDone || duration === 0 ? 1 : (Math.max(0, time) / duration) % 1;
  return { t: direction === 'FORWARD' ? lap : direction === 'BACKWARD' ? 1 - lap : 1 - Math.abs(2 * lap - 1), isDone };
}

/** For an animation that is taken off its list when it ends, in whichever way. */
export const progressOf =
  (animation: Curve & { elapsed: number }, isListed: () => boolean): Progress =>
  () => {
    if (isListed()) return 'running';
    return progressAt(animation, animation.elapsed)?.isDone ? 'finished' : 'stopped';
  };

/** Of the same kind as `from`. A number as `to` stands for each of its parts. */
export function blend(from: ScriptValue, to: ScriptValue, fraction: number): ScriptValue {
  if (typeof from === 'number') return lerp(from, to as number, fraction);
  const [starts, ends] = [numbersOf(from) ?? [], numbersOf(to)];
  const parts = starts.map((start, i) => lerp(start, ends ? (ends[i] ?? start) : (to as number), fraction));
  if (!hasTag(from, 'quat')) return parts.length === 4 ? vector4(parts) : vector3(parts);
  const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0)) || 1;
  return quat(parts.map((part) => part / length));
}

export function ease(easing: ScriptValue, t: number): number {
  if (!Array.isArray(easing)) return EASINGS[EASING_NAMES[easing as number]](t);
  const at = Math.min(Math.floor(t * (easing.length - 1)), easing.length - 2);
  return lerp(easing[at] as number, easing[at + 1] as number, t * (easing.length - 1) - at);
}

/** An animation of a whole vector, of which others may have taken over some parts. */
export interface VectorAnimation {
  property: string;
  /** Like `x`. */
  takenParts?: string[];
}

/** If `property` is a part of what the animation moves, the animation lets go of that part. Returns whether it is. */
export function releasePart(animation: VectorAnimation, property: string): boolean {
  if (!property.startsWith(`${animation.property}.`)) return false;
  animation.takenParts = [
    ...new Set([...(animation.takenParts ?? []), ...property.slice(animation.property.length + 1)]),
  ];
  return true;
}

/** Sets all of a property but the parts that the animation has let go of. */
export function setOwnParts({ takenParts }: VectorAnimation, property: Property, value: ScriptValue): void {
  const now = takenParts && (property.get() as ScriptTable);
  const kept = takenParts?.map((part) => [part, now?.[part]]);
  property.set(kept ? { ...(value as ScriptTable), ...Object.fromEntries(kept) } : value);
}
