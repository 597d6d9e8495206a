import { TIME_TOLERANCE } from '../../base/math/scalar';
import { hash, type ScriptTable } from '../../scripting/api/values';
import { type Clip, stepAt } from './clip';

/** An animation that is far shorter than a step tells of this many whole passes in one step, at most. */
const MAX_PASSES = 100;

export interface Playhead {
  seconds: number;
  /** The index of the clip's step whose events were told last. Absent until then, and for a clip with no events. */
  announced?: number;
}

export const stepIndexAt = (clip: Clip, seconds: number): number => clip.steps.indexOf(stepAt(clip, seconds));

/**
 * The data of an `animation_event` for each event of the frames that the playhead enters in the next `dt`, in order.
 * The frame that it was started on or moved to counts as entered. Call it just before `advanceClip`.
 */
export function takeFrameEvents(clip: Clip, playhead: Playhead, dt: number): ScriptTable[] {
  const { steps, duration, mode, events } = clip;
  const first = stepIndexAt(clip, playhead.seconds);
  const seconds = playhead.seconds + (mode === 'still' ? 0 : dt);
  const laps = mode === 'loop' ? Math.floor((seconds + TIME_TOLERANCE) / duration) : 0;
  const last = stepIndexAt(clip, Math.max(0, seconds - laps * duration));
  const due: ScriptTable[] = [];
  const end = last + Math.min(laps, MAX_PASSES) * steps.length;
  for (let at = playhead.announced === first ? first + 1 : first; at <= end; at++) {
    const { tile } = steps[at % steps.length];
    for (const name of events?.get(tile) ?? []) due.push({ id: hash(name), clip: hash(clip.name), frame: tile + 1 });
  }
  playhead.announced = last;
  return due;
}
