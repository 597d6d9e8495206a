import { atlasIn, findClip } from '../../assets/atlas/atlas';
import type { Clip } from '../../assets/atlas/clip';
import type { Callback } from '../../scripting/api/values';
import type { Bundle } from '../../world/bundle';
import type { Component } from '../../world/component';
import type { Address } from '../../world/messages';
import type { SpriteData } from './schema';

export interface Flipbook {
  /** What it is playing, by which a write to either field is noticed. */
  atlas: string;
  animation: string;
  /** From 0 to the duration of the animation. */
  seconds: number;
  isDone: boolean;
  /** Who hears that it is done: the callback if there is one, else the listener. */
  callback?: Callback;
  listener?: Address;
}

/** It has a state while it has an atlas, except in an editor's viewport. */
export type Sprite = Component<SpriteData, Flipbook | undefined>;

export function clipOfSprite(bundle: Bundle, { data }: Sprite): Clip | undefined {
  const atlas = atlasIn(bundle, data.atlas);
  return atlas && findClip(atlas, data.animation);
}

/** Its animation from a fraction of the way through, with nobody listening. */
export function startFlipbook(bundle: Bundle, sprite: Sprite, offset: number): Flipbook | undefined {
  const { atlas, animation } = sprite.data;
  if (atlas === '') return undefined;
  return { atlas, animation, seconds: offset * (clipOfSprite(bundle, sprite)?.duration ?? 0), isDone: false };
}
