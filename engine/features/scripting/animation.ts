import { isProblemError } from '../../document/problem';
import { lerp } from '../../math/scalar';
import { type CallContext, constants } from '../../scripting/api';
import { findProperty } from '../../scripting/properties';
import { runtimeOf } from '../../scripting/runtime';
import { findObject, formatUrl, requireObject, socketOf } from '../../scripting/urls';
import {
  type Callback,
  hash,
  hasTag,
  kindOf,
  numbersOf,
  quat,
  type ScriptValue,
  type Url,
  vector3,
  vector4,
} from '../../scripting/values';
import type { Entity } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { EASINGS, type Easing } from '../tween/easing';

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
/** Keeps a sum of steps from falling just short of the duration that it stands for. */
export const TIME_TOLERANCE = 1e-9;

const numbered = (prefix: string, names: string[]): Record<string, number> =>
  Object.fromEntries(names.map((name, i) => [`${prefix}_${name.toUpperCase()}`, i]));

export const ANIMATION_CONSTANTS = {
  ...constants('How go.animate runs through its duration.', numbered('PLAYBACK', PLAYBACKS)),
  ...constants('A curve for go.animate.', numbered('EASING', EASING_NAMES)),
};

export interface AnimationRequest {
  url: Url;
  property: string;
  playback: number;
  to: ScriptValue;
  easing: ScriptValue;
  duration: number;
  delay?: number;
  complete_function?: Callback;
}

interface Animation extends AnimationRequest {
  entity: Entity;
  /** Read when the delay ends. */
  from?: ScriptValue;
  elapsed: number;
}

/** By entity. */
const ANIMATIONS: ResourceType<Map<Entity, Animation[]>> = { name: 'scriptAnimations', create: () => new Map() };

/** Whether two paths are one property, or one is a part of the other. */
const overlap = (a: string, b: string): boolean => a === b || a.startsWith(`${b}.`) || b.startsWith(`${a}.`);

function removeAnimations(world: World, entity: Entity, which: (animation: Animation) => boolean): Animation[] {
  const all = world.resource(ANIMATIONS);
  const own = all.get(entity) ?? [];
  const kept = own.filter((animation) => !which(animation));
  if (kept.length > 0) all.set(entity, kept);
  else all.delete(entity);
  return own.filter(which);
}

function cancel(world: World, entity: Entity, which: (animation: Animation) => boolean): void {
  for (const { complete_function } of removeAnimations(world, entity, which))
    runtimeOf(world.game).release(complete_function);
}

/** Without a property, every animation of the component, or of the object and all of its components. */
export function cancelAnimations(context: CallContext, url: Url, property?: string): void {
  const { world, entity } = requireObject(context, url);
  if (property !== undefined) findProperty(context, url, property);
  cancel(world, entity, (each) =>
    property === undefined
      ? url.fragment === '' || each.url.fragment === url.fragment
      : each.url.fragment === url.fragment && overlap(each.property, property),
  );
}

/** Of the same kind as `from`. A number as `to` stands for each of its parts. */
function blend(from: ScriptValue, to: ScriptValue, fraction: number): ScriptValue {
  if (typeof from === 'number') return lerp(from, to as number, fraction);
  const [starts, ends] = [numbersOf(from) ?? [], numbersOf(to)];
  const parts = starts.map((start, i) => lerp(start, ends ? (ends[i] ?? start) : (to as number), fraction));
  if (!hasTag(from, 'quat')) return parts.length === 4 ? vector4(parts) : vector3(parts);
  const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0)) || 1;
  return quat(parts.map((part) => part / length));
}

export function animate(context: CallContext, request: AnimationRequest): void {
  const { url, property, playback, to, easing, duration, delay = 0 } = request;
  const { world, entity } = requireObject(context, url);
  const target = findProperty(context, url, property);
  const now = target.get();
  const fits =
    typeof now === 'number' ? typeof to === 'number' : numbersOf(now) && (typeof to === 'number' || numbersOf(to));
  if (!fits)
    throw new Error(`"${property}" of ${formatUrl(url)} is ${kindOf(now)}, which cannot be animated to ${kindOf(to)}.`);
  if (PLAYBACKS[playback] === undefined) throw new Error('playback must be one of go.PLAYBACK_*.');
  if (Array.isArray(easing) ? easing.length < 2 || !easing.every(Number.isFinite) : !EASING_NAMES[easing as number])
    throw new Error('easing must be one of go.EASING_*, or a vmath.vector of two or more numbers.');
  if (duration < 0 || delay < 0) throw new Error('duration and delay must be 0 or more.');
  // Tried once here, so that a read-only property or a bad value fails at the caller's line.
  target.set(blend(now, to, 1));
  target.set(now);
  if (playback === 0) {
    cancelAnimations(context, url, property);
    runtimeOf(world.game).release(request.complete_function);
    return;
  }
  const all = world.resource(ANIMATIONS);
  all.set(entity, [
    ...(all.get(entity) ?? []),
    { ...request, url: { ...url, socket: socketOf(world) }, entity, elapsed: 0 },
  ]);
  if (delay === 0) begin(world, all.get(entity)?.at(-1) as Animation, now);
}

/** It takes over from those that were moving the same property. Those still waiting for their delay stay. */
function begin(world: World, animation: Animation, from: ScriptValue): void {
  const { entity, url, property } = animation;
  cancel(
    world,
    entity,
    (other) => other.from !== undefined && other.url.fragment === url.fragment && overlap(other.property, property),
  );
  animation.from = from;
}

function ease(easing: ScriptValue, t: number): number {
  if (!Array.isArray(easing)) return EASINGS[EASING_NAMES[easing as number]](t);
  const at = Math.min(Math.floor(t * (easing.length - 1)), easing.length - 2);
  return lerp(easing[at] as number, easing[at + 1] as number, t * (easing.length - 1) - at);
}

function advance(world: World, animation: Animation, dt: number): void {
  const { entity, url, duration, delay = 0 } = animation;
  const context = { game: world.game, world };
  const exists =
    findObject(context, url)?.entity === entity && (!url.fragment || world.components.byId(entity, url.fragment));
  if (!exists) {
    cancel(world, entity, (other) => other === animation);
    return;
  }
  animation.elapsed += dt;
  const time = animation.elapsed - delay;
  if (time < -TIME_TOLERANCE) return;
  const [repeat, direction] = PLAYBACKS[animation.playback].split('_');
  const isDone = repeat === 'ONCE' && time >= duration - TIME_TOLERANCE;
  const lap = isDone || duration === 0 ? 1 : (Math.max(0, time) / duration) % 1;
  const t = direction === 'FORWARD' ? lap : direction === 'BACKWARD' ? 1 - lap : 1 - Math.abs(2 * lap - 1);
  try {
    const property = findProperty(context, url, animation.property);
    if (animation.from === undefined) begin(world, animation, property.get());
    property.set(blend(animation.from, animation.to, ease(animation.easing, t)));
  } catch (error) {
    // An easing that overshoots can leave a field's range, and the field then keeps its last value.
    if (isProblemError(error)) throw error;
  }
  if (!isDone) return;
  removeAnimations(world, entity, (other) => other === animation);
  runtimeOf(world.game).finish(animation.complete_function, url, hash(animation.property));
}

export function stepAnimations(world: World, dt: number): void {
  const all = world.resource(ANIMATIONS);
  for (const animation of [...all.values()].flat())
    if (all.get(animation.entity)?.includes(animation)) advance(world, animation, dt);
}
