// What a state plays on: a sprite's flipbook or an animator's clip, behind one interface.
import { stepIndexAt } from '../../assets/atlas/frame-events';
import { scriptsOf } from '../../scripting/api/service';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import { type Animator, applyClip, clipOf, hasEnded, startClip, timeIn } from '../animator/api';
import { clipOfSprite, type Sprite, startFlipbook } from '../sprite/api';
import type { State } from './fields';
import type { Machine } from './machine';
import { objectOf } from './parameters';

export interface Progress {
  /** From 0 to 1. A ping-pong has gone there and back at 1. */
  phase: number;
  /** Passes a second, at its present speed. */
  frequency: number;
  isLooping: boolean;
  isDone: boolean;
}

export interface Player {
  /** Starts an animation. With a `phase` it takes over from the last one there, and tells of no event or end again. */
  play(name: string, phase?: number): void;
  /** Undefined while nothing plays. */
  progress(): Progress | undefined;
  setSpeed(speed: number): void;
}

function flipbookPlayer(world: World, sprite: Sprite): Player {
  const { bundle } = world.game;
  return {
    play(name, phase) {
      const last = sprite.state;
      scriptsOf(world)?.release(last?.callback);
      sprite.data.animation = name;
      sprite.state = startFlipbook(bundle, sprite, phase ?? 0);
      const clip = clipOfSprite(bundle, sprite);
      if (phase !== undefined && sprite.state && clip) {
        sprite.state.isDone = clip.mode === 'once' && last?.isDone === true;
        if (clip.events && (phase > 0 || last?.announced !== undefined))
          sprite.state.announced = stepIndexAt(clip, sprite.state.seconds);
      }
      world.components.touch(sprite);
    },
    progress() {
      const [clip, { state, data }] = [clipOfSprite(bundle, sprite), sprite];
      if (!clip || !state || clip.mode === 'still') return undefined;
      const { duration, mode } = clip;
      return {
        phase: state.seconds / duration,
        frequency: data.playbackRate / duration,
        isLooping: mode === 'loop',
        isDone: state.isDone,
      };
    },
    setSpeed(speed) {
      sprite.data.playbackRate = speed;
    },
  };
}

function clipPlayer(world: World, animator: Animator): Player {
  const spanOf = ({ duration, playback }: { duration: number; playback: string }): number =>
    duration * (playback === 'pingpong' ? 2 : 1);
  return {
    play(name, phase) {
      const clip = animator.data.clips.find((each) => each.name === name);
      if (!clip) return;
      const elapsed = (phase ?? 0) * spanOf(clip);
      startClip(world, animator, name, elapsed);
      if (animator.state && elapsed > 0)
        Object.assign(animator.state, { isFresh: false, isPlaying: !hasEnded(clip, elapsed) });
      if (animator.enabled) applyClip(world, animator.entity, clip, timeIn(clip, elapsed));
    },
    progress() {
      const [clip, { state, data }] = [clipOf(animator), animator];
      if (!clip || !state) return undefined;
      const [span, isLooping] = [spanOf(clip), clip.playback !== 'once'];
      const phase = isLooping
        ? timeIn({ ...clip, duration: span, playback: 'loop' }, state.elapsed) / span
        : timeIn(clip, state.elapsed) / span;
      return { phase, frequency: data.speed / span, isLooping, isDone: hasEnded(clip, state.elapsed) };
    },
    setSpeed(speed) {
      animator.data.speed = speed;
    },
  };
}

function componentOf(world: World, machine: Machine, type: 'sprite' | 'animator'): Component | undefined {
  const target = machine.data[type];
  return world.components
    .of(objectOf(machine, target))
    .find((each) => each.type === type && (target.component === '' || each.id === target.component));
}

export const spriteOf = (world: World, machine: Machine): Sprite | undefined =>
  componentOf(world, machine, 'sprite') as Sprite | undefined;

/** Undefined when the sprite or the animator is missing. */
export function playerOf(world: World, machine: Machine, { plays }: State): Player | undefined {
  const component = componentOf(world, machine, plays === 'clip' ? 'animator' : 'sprite');
  return (
    component &&
    (plays === 'clip' ? clipPlayer(world, component as Animator) : flipbookPlayer(world, component as Sprite))
  );
}

/** Ends the animator's clip, which would otherwise go on setting its fields under the next state's flipbook. */
export function stopClip(world: World, machine: Machine): void {
  const state = (componentOf(world, machine, 'animator') as Animator | undefined)?.state;
  if (state) state.isPlaying = false;
}
