import { own } from '../../base/json';
import type { Bundle } from '../../world/bundle';

/** A run of a file's blocks that decodes on its own, and the time at which its decoded samples end. */
export type Segment = [start: number, end: number, endSeconds: number];

/** What a game knows of a sound file without decoding it. */
export type SoundFacts = {
  seconds: number;
  /** Set when it streams. Each segment is decoded behind the header, and overlaps the one before it. */
  stream?: { headerBytes: number; segments: Segment[] };
};

/** A scene waits for the bytes of this many segments, so that its music starts at once. */
export const HEAD_SEGMENTS = 2;

/** Undefined when the file is damaged. */
export const factsOf = (bundle: Bundle, path: string): SoundFacts | undefined =>
  own(bundle.data, path) as SoundFacts | undefined;

export const headBytesOf = ({ stream }: SoundFacts): number | undefined =>
  stream?.segments.slice(0, HEAD_SEGMENTS).at(-1)?.[1];

export const unreadableSound = (path: string): string =>
  `${path} is damaged, or not a WAV, Ogg or MP3 sound. Export it again.`;

/** For a file that is sound by its framing, which the decoder has refused all the same. */
export const undecodableSound = (path: string): string =>
  /\.wav$/i.test(path)
    ? `This browser cannot decode ${path}. Export it as a 16-bit PCM WAV.`
    : `This browser cannot decode ${path}. ${/\.mp3$/i.test(path) ? 'Export it again.' : 'Safari plays Ogg only since 18.4: MP3 plays everywhere.'}`;
