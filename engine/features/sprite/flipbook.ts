import { atlasIn, findClip } from '../../assets/atlas/atlas';
import { type Clip, stepAt } from '../../assets/atlas/clip';
import type { Playhead } from '../../assets/atlas/frame-events';
import type { ScriptProperty } from '../../replay/script-properties';
import type { Callback } from '../../scripting/api/values';
import type { Bundle } from '../../world/bundle';
import type { Component } from '../../world/component';
import type { Address } from '../../world/messages';
import type { World } from '../../world/world';
import type { SpriteData } from './schema';

/** Its `seconds` go from 0 to the duration of the animation. */
export interface Flipbook extends Playhead {
  /** What it is playing, by which a write to either field is noticed. */
  atlas: string;
  animation: string;
  isDone: boolean;
  /** Its frame has been set, so it stands still for one step. Absent otherwise. */
  isHeld?: true;
  /** Who hears that it is done: the callback if there is one, else the listener. */
  callback?: Callback;
  listener?: Address;
}

/** The state exists only while the sprite has an atlas, and never in the editor's viewport. */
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

/** The place in its animation of the frame that a sprite shows, from 1. A number beyond the last sets the last. */
export function frameField(world: World, sprite: Sprite): ScriptProperty {
  const clip = clipOfSprite(world.game.bundle, sprite);
  const tileNow = (): number => (clip ? stepAt(clip, sprite.state?.seconds ?? 0).tile : 0);
  return {
    get: () => tileNow() + 1,
    set(frame) {
      if (!clip) return;
      const { state, data } = sprite;
      const tile = Math.min(Number(frame), clip.frameCount) - 1;
      const start = clip.steps[clip.steps.findIndex((step) => step.tile === tile) - 1]?.end ?? 0;
      if (!state || tile !== tileNow()) world.components.redraw(sprite);
      else world.components.noteWrite(sprite);
      // A viewport's sprites have no state, and show their offset.
      if (state) Object.assign(state, { seconds: start, isHeld: true });
      else data.offset = start / clip.duration;
    },
  };
}

/** For `liveFieldsOf`. */
export const spriteLiveField = (world: World, sprite: Component, name: string): ScriptProperty | undefined =>
  name === 'frame' ? frameField(world, sprite as Sprite) : undefined;
