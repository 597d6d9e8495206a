import { clamp, TIME_TOLERANCE } from '../../base/math/scalar';
/** By the value of each `go.PLAYBACK_` constant. */
export const PLAYBACK_NAMES = [
  'none',
  'onceForward',
  'onceBackward',
  'oncePingpong',
  'loopForward',
  'loopBackward',
  'loopPingpong',
] as const;

/** An animation's place in time. It is plain data, to be kept in a component's state. */
export interface Playhead {
  /** One of the `go.PLAYBACK_` constants. */
  playback: number;
  /** Of one pass, in seconds. */
  duration: number;
  /** From 0 to the duration, or to twice that for a ping-pong. */
  elapsed: number;
  isDone: boolean;
}

const is = ({ playback }: Playhead, word: string): boolean => PLAYBACK_NAMES[playback].includes(word);
const spanOf = (head: Playhead): number => head.duration * (is(head, 'Pingpong') ? 2 : 1);

export const Playback = {
  /** `offset` is a fraction of one pass. */
  start(playback: number, duration: number, offset = 0): Playhead {
    if (PLAYBACK_NAMES[playback] === undefined) throw new Error('playback must be one of the go.PLAYBACK_ constants.');
    return { playback, duration, elapsed: clamp(offset, 0, 1) * duration, isDone: false };
  },

  /** Returns true in the one call in which an animation that plays once comes to its end. */
  advance(head: Playhead, seconds: number): boolean {
    if (head.isDone || head.playback === 0) return false;
    const [span, elapsed] = [spanOf(head), head.elapsed + seconds];
    head.isDone = is(head, 'once') && elapsed + TIME_TOLERANCE >= span;
    if (head.isDone || span === 0) head.elapsed = span;
    else head.elapsed = Math.max(0, elapsed - Math.floor((elapsed + TIME_TOLERANCE) / span) * span);
    return head.isDone;
  },

  /** How often the next `seconds` will pass one moment of the animation. Its very start counts as passed by the first step. */
  passes(head: Playhead, seconds: number, moment: number): number {
    const { elapsed, duration } = head;
    const span = spanOf(head);
    if (head.isDone || head.playback === 0 || seconds <= 0 || span === 0) return 0;
    const places = new Set(
      is(head, 'Pingpong') ? [moment, span - moment] : [is(head, 'Backward') ? duration - moment : moment],
    );
    const [from, to] = [elapsed - TIME_TOLERANCE, elapsed + seconds - TIME_TOLERANCE];
    let count = 0;
    for (const place of places) {
      if (is(head, 'once')) count += Number(place >= from && (place < to || to + 2 * TIME_TOLERANCE >= span));
      else if (place < span || places.size === 1)
        count += Math.ceil((to - place) / span) - Math.ceil((from - place) / span);
    }
    return count;
  },

  /** The moment of the animation that shows, in seconds. */
  time(head: Playhead): number {
    const { elapsed, duration } = head;
    return is(head, 'Backward') ? duration - elapsed : Math.min(elapsed, 2 * duration - elapsed);
  },

  /** `time` as a fraction of the duration, from 0 to 1. */
  cursor: (head: Playhead): number => (head.duration > 0 ? Playback.time(head) / head.duration : 0),

  seek(head: Playhead, cursor: number): void {
    const fraction = clamp(cursor, 0, 1);
    head.elapsed = (is(head, 'Backward') ? 1 - fraction : fraction) * head.duration;
  },
};
