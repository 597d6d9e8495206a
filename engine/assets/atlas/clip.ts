import { TIME_TOLERANCE } from '../../base/math/scalar';
import type { Animation } from './format';
import { placeOfEvent } from './frame-edits';

/** An animation laid out in time. A ping-pong has its way back written out. */
export interface Clip extends Pick<Animation, 'name' | 'flipX' | 'flipY'> {
  /** `frame` is an index into the atlas's frames, `tile` one into the animation's, and `end` is in seconds. */
  steps: { frame: number; tile: number; end: number }[];
  /** In seconds. */
  duration: number;
  frameCount: number;
  mode: 'still' | 'once' | 'loop';
  /** The names of each tile's events. Absent when it has none. */
  events?: Map<number, string[]>;
}

export function stillOf(name: string, frame: number): Clip {
  return {
    name,
    flipX: false,
    flipY: false,
    steps: [{ frame, tile: 0, end: 1 }],
    duration: 1,
    frameCount: 1,
    mode: 'still',
  };
}

function eventsOf({ frames, events }: Animation): Clip['events'] {
  const byTile = new Map<number, string[]>();
  for (const event of events) {
    const tile = placeOfEvent(frames, event);
    byTile.set(tile, [...(byTile.get(tile) ?? []), event.name]);
  }
  return byTile.size > 0 ? byTile : undefined;
}

/** Undefined when it has no frame that `indices` knows. */
export function clipOf(animation: Animation, indices: ReadonlyMap<string, number>): Clip | undefined {
  const { name, flipX, flipY, playback, frames, durations, fps } = animation;
  const mode = playback === 'none' ? 'still' : playback.startsWith('once') ? 'once' : 'loop';
  const forward = frames.flatMap((frame, tile) => (indices.has(frame) ? tile : []));
  if (forward.length === 0) return undefined;
  let tiles = playback.endsWith('Backward') ? forward.toReversed() : forward;
  // A loop leaves out the first frame on its way back, since the next round begins with it.
  if (playback.endsWith('Pingpong')) tiles = [...forward, ...forward.slice(mode === 'loop' ? 1 : 0, -1).reverse()];
  let end = 0;
  const steps = tiles.map((tile) => {
    end += tile < durations.length ? durations[tile] / 1000 : 1 / fps;
    return { frame: indices.get(frames[tile]) as number, tile, end };
  });
  return { name, flipX, flipY, steps, duration: end, frameCount: forward.length, mode, events: eventsOf(animation) };
}

/** What shows at a time from 0 to the clip's duration. */
export function stepAt({ steps }: Clip, seconds: number): Clip['steps'][number] {
  for (const step of steps) if (seconds + TIME_TOLERANCE < step.end) return step;
  return steps[steps.length - 1];
}

/** Moves a playhead on. Returns whether a clip that plays once has reached its end. */
export function advanceClip({ duration, mode }: Clip, playhead: { seconds: number }, dt: number): boolean {
  const seconds = playhead.seconds + dt;
  const laps = Math.floor((seconds + TIME_TOLERANCE) / duration);
  playhead.seconds = laps === 0 ? seconds : mode === 'once' ? duration : Math.max(0, seconds - laps * duration);
  return laps > 0 && mode === 'once';
}
