// Edits of an animation's frames that take each frame's duration and events along.
import type { Animation } from './format';

/** One place in an animation, with all that belongs to it. */
export interface Slot {
  frame: string;
  /** In milliseconds. Absent while it follows the animation's FPS. */
  duration?: number;
  events: string[];
}

/** Which showing of its frame a place is, from 1. */
const occurrenceAt = (frames: readonly string[], index: number): number =>
  frames.slice(0, index + 1).filter((frame) => frame === frames[index]).length;

export function slotsOf({ frames, durations, events }: Animation): Slot[] {
  const places = events.map((event) => placeOfEvent(frames, event));
  return frames.map((frame, i) => ({
    frame,
    duration: durations[i],
    events: events.filter((_, k) => places[k] === i).map(({ name }) => name),
  }));
}

/** The index of the event's frame among `frames`, or -1. */
export function placeOfEvent(frames: readonly string[], { frame, occurrence }: Animation['events'][number]): number {
  let left = occurrence;
  return frames.findIndex((each) => each === frame && --left === 0);
}

/** The lists that give an animation these places. Events that had lost their frame before are kept as they are. */
export function withSlots(
  animation: Animation,
  slots: readonly Slot[],
): Pick<Animation, 'frames' | 'durations' | 'events'> {
  const frames = slots.map(({ frame }) => frame);
  const timed = slots.slice(0, slots.findLastIndex(({ duration }) => duration !== undefined) + 1);
  const placed = slots.flatMap(({ frame, events }, i) =>
    events.map((name) => ({ name, frame, occurrence: occurrenceAt(frames, i) })),
  );
  return {
    frames,
    durations: timed.map(({ duration }) => duration ?? Math.max(1, Math.round(1e6 / animation.fps) / 1000)),
    events: [...placed, ...animation.events.filter((event) => placeOfEvent(animation.frames, event) < 0)],
  };
}
