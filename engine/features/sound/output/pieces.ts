import { type Loop, placeOf } from '../loop';

/** A stretch of one segment that is played in one go. All its numbers are frames. */
export interface Piece {
  segment: number;
  /** In the file. */
  from: number;
  to: number;
  /** Where it starts, counted from the start of the first piece. */
  at: number;
  /** Across the join of two segments, both play for this long: one fades out as the other fades in. */
  fadeIn: number;
  fadeOut: number;
}

const FADE_SECONDS = 0.01;

export interface Route {
  /** By segment, the frame at which the next one takes over. */
  ends: readonly number[];
  sampleRate: number;
  loop: Loop;
  repeats: number;
  /** Seconds played before the first piece, over all loops. */
  position: number;
}

/** The pieces of a sound in the order that they are heard. At a loop point they meet to the sample, with no fade. */
export function* piecesOf({
  ends,
  sampleRate,
  loop,
  position,
  repeats: allRepeats,
}: Route): Generator<Piece, undefined> {
  const frameOf = (seconds: number): number => Math.round(seconds * sampleRate);
  // A hot reload can put a shorter file under a voice that is playing.
  const [loopStart, loopEnd] = loop.map((seconds) => Math.min(frameOf(seconds), ends[ends.length - 1]));
  const place = placeOf(position, loop, allRepeats);
  let [from, at, fadeIn, { repeats }] = [frameOf(place.seconds), 0, 0, place];
  for (;;) {
    const stop = repeats > 0 ? loopEnd : ends[ends.length - 1];
    if (from >= stop) {
      if (repeats-- <= 0 || loopEnd <= loopStart) return undefined;
      from = loopStart;
      continue;
    }
    // A segment has samples to spare at both ends, so a join that is close to the start or the stop is left out.
    const fade = frameOf(FADE_SECONDS);
    const segment = ends.findIndex((end, i) => end > from + fade || i === ends.length - 1);
    const fadeOut = ends[segment] + fade < stop ? fade : 0;
    const to = fadeOut > 0 ? ends[segment] + fade : stop;
    yield { segment, from, to, at, fadeIn, fadeOut };
    at += to - fadeOut - from;
    [from, fadeIn] = [to - fadeOut, fadeOut];
  }
}
