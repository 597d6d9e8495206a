import { isProblemError } from '../../base/problem';
import { followsDefold } from '../../compat/defold/rules';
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
  releasePart,
  setOwnParts,
  type VectorAnimation,
  withoutNegativeTimes,
} from './curves';

export interface AnimationRequest extends Curve {
  url: Url;
  property: string;
  complete_function?: Callback;
}

interface Animation extends AnimationRequest, VectorAnimation {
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

const goesByParts = ({ game }: World): boolean => followsDefold(game, 'animationsGoByParts');

/** Stops what the chosen animations do to a property. */
function takeOver(world: World, entity: Entity, property: string, which: (animation: Animation) => boolean): void {
  const rivals = (world.resource(ANIMATIONS).get(entity) ?? []).filter(
    (each) => which(each) && overlap(each.property, property) && !(goesByParts(world) && releasePart(each, property)),
  );
  if (rivals.length > 0) cancel(world, entity, (each) => rivals.includes(each));
}

/** Without a property, every animation of the component, or of the object and all of its components. */
export function cancelAnimations(context: CallContext, url: Url, property?: string): void {
  const { world, entity } = requireObject(context, url);
  if (property === undefined) {
    cancel(world, entity, (each) => url.fragment === '' || each.url.fragment === url.fragment);
    return;
  }
  findProperty(context, url, property);
  takeOver(world, entity, property, (each) => each.url.fragment === url.fragment);
}

export function animate(context: CallContext, given: AnimationRequest): Progress {
  const request = goesByParts(context.world) ? withoutNegativeTimes(given) : given;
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
  if (delay === 0 && !goesByParts(world)) begin(world, animation, now);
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

/** The same for `gui.animate`, which has its playback last. Its goal may be a table too, but is then followed by more. */
export function fromNodeOptions(context: CallContext, values: readonly unknown[]): readonly unknown[] {
  const inOrder = values.length === 3 ? fromOptions(context, values) : values;
  if (inOrder === values) return values;
  const [node, property, playback, ...rest] = inOrder;
  return [node, property, ...rest, playback];
}

/** It takes over from those that were moving the same property. Those still waiting for their delay stay. */
function begin(world: World, animation: Animation, from: ScriptValue): void {
  const { entity, url, property } = animation;
  takeOver(world, entity, property, (other) => other.from !== undefined && other.url.fragment === url.fragment);
  animation.from = from;
}

/** Undefined once its object or its component has gone, which ends it. */
function targetOf(world: World, animation: Animation): CallContext | undefined {
  const { entity, url } = animation;
  const context = { game: world.game, world };
  if (findObject(context, url)?.entity === entity && (!url.fragment || world.components.byId(entity, url.fragment)))
    return context;
  cancel(world, entity, (other) => other === animation);
  return undefined;
}

/** An easing that overshoots can leave a field's range, and the field then keeps its last value. */
function passOver(error: unknown): void {
  if (isProblemError(error)) throw error;
}

/** Has it begin, if its delay ends in this step. */
function beginWhenDue(world: World, animation: Animation): void {
  if (animation.from !== undefined || !progressAt(animation, animation.elapsed + world.dtOf(animation.entity))) return;
  const context = targetOf(world, animation);
  try {
    if (context) begin(world, animation, findProperty(context, animation.url, animation.property).get());
  } catch (error) {
    passOver(error);
  }
}

/** Returns whether it has reached its end. */
function advance(world: World, animation: Animation): boolean {
  beginWhenDue(world, animation);
  const context = targetOf(world, animation);
  animation.elapsed += world.dtOf(animation.entity);
  const progress = progressAt(animation, animation.elapsed);
  if (!context || !progress) return false;
  try {
    const value = blend(animation.from, animation.to, ease(animation.easing, progress.t));
    setOwnParts(animation, findProperty(context, animation.url, animation.property), value);
  } catch (error) {
    passOver(error);
  }
  if (progress.isDone) removeAnimations(world, animation.entity, (other) => other === animation);
  return progress.isDone;
}

export function stepAnimations(world: World): void {
  const all = world.resource(ANIMATIONS);
  const animations = [...all.values()].flat();
  const isRunning = (animation: Animation): boolean => all.get(animation.entity)?.includes(animation) === true;
  const finish = ({ complete_function, url, property }: Animation): void =>
    runtimeOf(world.game).finish(complete_function, url, hash(property));
  if (!goesByParts(world)) {
    for (const animation of animations) if (isRunning(animation) && advance(world, animation)) finish(animation);
    return;
  }
  // All read their start values before any moves, and all move before any calls back.
  for (const animation of animations) if (isRunning(animation)) beginWhenDue(world, animation);
  for (const animation of animations.filter((each) => isRunning(each) && advance(world, each))) finish(animation);
}
