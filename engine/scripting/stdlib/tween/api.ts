import { EASINGS, type Easing } from '../../../base/math/easing';
import { TIME_TOLERANCE } from '../../../base/math/scalar';
import { didYouMean } from '../../../base/suggest';
import type { Entity } from '../../../world/entity';
import type { Message } from '../../../world/messages';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import type { Progress } from '../../api/api';
import { findProperty } from './property';

export interface TweenOptions {
  easing?: Easing;
  /** Seconds before it starts. */
  delay?: number;
  /** By default, the value that the property has when the delay ends. */
  from?: number;
  loop?: 'none' | 'restart' | 'pingPong';
  /** Posted when it finishes, but not when it is cancelled. */
  done?: Message;
}

export interface ActiveTween extends TweenOptions {
  entity: Entity;
  target: string;
  to: number;
  duration: number;
  elapsed: number;
}

/** By entity and target, so that a property has one tween at a time. */
export const TWEENS: ResourceType<Map<string, ActiveTween>> = { name: 'tweens', create: () => new Map() };

/** Moves a number to `to` over `duration` seconds, in place of any tween that it has. `target` is like `TweenTarget`. */
export function tweenTo(
  world: World,
  entity: Entity,
  target: string,
  to: number,
  duration: number,
  options: TweenOptions = {},
): Progress {
  world.requireAlive(entity);
  const { easing = 'linear', delay = 0, from = 0 } = options;
  if (!findProperty(world, entity, target))
    throw new Error(
      `${world.idOf(entity)} has no number "${target}" to tween. Name one like "position.x" or "camera.orthoSize".`,
    );
  if (![to, from, duration, delay].every(Number.isFinite) || duration < 0 || delay < 0)
    throw new Error(`A tween of "${target}" needs finite values, and a duration and delay of 0 or more.`);
  if (!Object.hasOwn(EASINGS, easing))
    throw new Error(`There is no easing "${easing}".${didYouMean(easing, Object.keys(EASINGS))}`);
  const [key, tween] = [`${entity} ${target}`, { ...options, entity, target, to, duration, elapsed: 0 }];
  world.resource(TWEENS).set(key, tween);
  return () => {
    if (world.resource(TWEENS).get(key) === tween) return 'running';
    const hasEnded = (options.loop ?? 'none') === 'none' && tween.elapsed - delay >= duration - TIME_TOLERANCE;
    return hasEnded ? 'finished' : 'stopped';
  };
}

/** Stops one of an object's tweens, or all of them, where they are. */
export function cancelTweens(world: World, entity: Entity, target?: string): void {
  const tweens = world.resource(TWEENS);
  for (const [key, tween] of tweens)
    if (tween.entity === entity && (target ?? tween.target) === tween.target) tweens.delete(key);
}
