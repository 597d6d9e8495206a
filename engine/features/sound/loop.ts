import { SHORTEST_LOOP, type SoundData } from './schema';

/** The part of a file that repeats, in seconds. */
export type Loop = [start: number, end: number];

export type LoopPoints = Pick<SoundData, 'loopStart' | 'loopEnd'>;

/** Undefined when the whole file repeats, as it also does when the file has become too short for its loop points. */
export function loopOf({ loopStart, loopEnd }: LoopPoints, seconds: number): Loop | undefined {
  const end = Math.min(loopEnd || seconds, seconds);
  return end - loopStart >= SHORTEST_LOOP && (loopStart > 0 || end < seconds) ? [loopStart, end] : undefined;
}

/** Where in the file a sound is once `position` seconds of it have played, and how many of its repeats are left. */
export function placeOf(position: number, [start, end]: Loop, repeats: number): { seconds: number; repeats: number } {
  const begun = Math.min(repeats, position < end ? 0 : Math.floor((position - end) / (end - start)) + 1);
  return { seconds: position - begun * (end - start), repeats: repeats - begun };
}
