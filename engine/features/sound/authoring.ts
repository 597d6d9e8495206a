import { SOUND_SUFFIXES } from '../../base/paths';
import type { Authoring } from '../../document/model/feature-schema';
import { headBytesOf, type Segment, type SoundFacts, unreadableSound } from './facts';
import { type Cut, framingOf, isKnownByHead } from './formats';

/** A longer sound streams. */
const LONGEST_WHOLE_SECONDS = 10;
/** The first segments are short, since each track of a scene has its first decoded in advance. The last length repeats. */
const SEGMENT_SECONDS = [0.4, 1.6, 4];
/** A decoder that starts in the middle of a file needs this long to give the same samples as one that did not. */
const OVERLAP_SECONDS = 0.3;

function segmentsOf(cuts: readonly Cut[]): Segment[] {
  const segments: Segment[] = [];
  const last = cuts.length - 1;
  for (let [from, to] = [0, 0]; to < last; ) {
    const begin = Math.max(0, cuts[to][1]);
    const length = SEGMENT_SECONDS[Math.min(segments.length, SEGMENT_SECONDS.length - 1)];
    while (from < to && cuts[from + 1][1] <= begin - OVERLAP_SECONDS) from++;
    // What would be left for the next one must be worth a segment.
    do to++;
    while (to < last && (cuts[to][1] < begin + length || cuts[last][1] - cuts[to][1] < 1));
    segments.push([cuts[from][0], cuts[to][0], Number(cuts[to][1].toFixed(7))]);
  }
  return segments;
}

export function readSoundFacts(bytes: Uint8Array, length = bytes.length): SoundFacts | undefined {
  const framing = framingOf(bytes, length);
  if (!framing) return undefined;
  const { seconds, headerBytes, cuts } = framing;
  const segments = seconds > LONGEST_WHOLE_SECONDS ? segmentsOf(cuts) : [];
  return segments.length > 1 ? { seconds, stream: { headerBytes, segments } } : { seconds };
}

function check(_path: string, bytes: Uint8Array): void {
  const framing = framingOf(bytes);
  if (!framing) throw new Error(unreadableSound('It'));
  if (framing.unplayable)
    throw new Error(
      `Its samples are in ${framing.unplayable}, which browsers do not play. Export it as a 16-bit PCM WAV, or as MP3.`,
    );
}

export const authoring: Authoring = {
  assets: [{ suffixes: SOUND_SUFFIXES, loadsWithScene: true, isKnownByHead, check }],
  assetFacts: {
    suffixes: SOUND_SUFFIXES,
    read: readSoundFacts,
    headBytes: (facts) => headBytesOf(facts as SoundFacts),
  },
};
