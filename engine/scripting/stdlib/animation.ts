import { isProblemError } from '../../base/problem';
import type { Entity } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import type { CallContext, Progress } from '../api/api';
import { readOptions } from '../api/arguments';
import { findProperty } from '../api/properties';
import { runtimeOf } from '../api/runtime';
import { findObject, formatUrl, requireObject, socketOf } from '../api/urls';
import { type Callback, hash, isTagged, type ScriptValue, type Url } from '../api/values';
import {
  blend,
  type Curve,
  checkCurve,
  ease,
  easingNamed,
  overlap,
  playbackNamed,
  progressAt,
  progressOf,
} from './curves';

export interface AnimationRequest extends Curve {
  url: Url;
  property: string;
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

export function animate(context: CallContext, request: AnimationRequest): Progress {
  const { url, property, playback, to, delay = 0 } = request;
  const { world, entity } = requireObject(context, url);
  const target = findProperty(context, url, property);
  const now = target.get();
  checkCurve('go', `"${property}" of ${formatUrl(url)}`, now, request);
  // Tried once here, so that a read-only property or a bad value fails at the caller's line.
  target.set(blend(now, to, 1));
  target.set(now);
  if (playback === 0) {
    cancelAnimations(context, url, property);
    runtimeOf(world.game).release(request.complete_function);
    return () => 'stopped';
  }
  const all = world.resource(ANIMATIONS);
  const animation = { ...request, url: { ...url, socket: socketOf(world) }, entity, elapsed: 0 };
  all.set(entity, [...(all.get(entity) ?? []), animation]);
  if (delay === 0) begin(world, animation, now);
  const isListed = (): boolean => world.resource(ANIMATIONS).get(entity)?.includes(animation) === true;
  return progressOf(animation, () => isListed() && world.game.worlds.includes(world));
}

const OPTIONS = {
  to: 'any',
  duration: 'number',
  easing: 'any',
  playback: 'any',
  delay: 'number?',
  on_complete: 'callback?',
} as const;

/** Turns `go.animate(url, property, options)` into the positional form, and leaves that as it is. */
export function fromOptions(context: CallContext, values: readonly unknown[]): readonly unknown[] {
  const [url, property, options] = values;
  if (typeof options !== 'object' || options === null || isTagged(options)) return values;
  const { to, duration, easing = 0, playback = 1, delay, on_complete } = readOptions(context, OPTIONS, options);
  if (to === undefined) throw new Error('to is missing.');
  return [url, property, playbackNamed(playback), to, easingNamed(easing), duration, delay, on_complete];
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

function advance(world: World, animation: Animation, dt: number): void {
  const { entity, url } = animation;
  const context = { game: world.game, world };
  const exists =
    findObject(context, url)?.entity === entity && (!url.fragment || world.components.byId(entity, url.fragment));
  if (!exists) {
    cancel(world, entity, (other) => other === animation);
    return;
  }
  animation.elapsed += dt;
  const progress = progressAt(animation, animation.elapsed);
  if (!progress) return;
  const { t, isDone } = progress;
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

export function stepAnimations(world: World): void {
  const all = world.resource(ANIMATIONS);
  for (const animation of [...all.values()].flat())
    if (all.get(animation.entity)?.includes(animation)) advance(world, animation, world.dtOf(animation.entity));
}
