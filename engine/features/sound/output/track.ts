import { joinBytes } from '../../../base/bytes';
import { headBytesOf, type SoundFacts } from '../facts';

/** Decoded samples. Frames are those of the audio context, counted from the start of the file. */
export interface Clip {
  buffer: AudioBuffer;
  firstFrame: number;
}

export type RangeReader = (start?: number, end?: number) => Promise<Uint8Array>;

/** The last samples of a segment are not played, since resampling makes them wrong. */
const MARGIN_SECONDS = 0.03;

/** A WAV header says how much follows it, which must be true of a segment as well. */
function resizeWav(file: Uint8Array<ArrayBuffer>, headerBytes: number): void {
  const view = new DataView(file.buffer);
  if (headerBytes === 0 || view.getUint32(0) !== 0x52494646) return;
  view.setUint32(4, file.length - 8, true);
  view.setUint32(headerBytes - 4, file.length - headerBytes, true);
}

/** One sound file, ready to play. A short one is decoded whole, and a long one a segment at a time. */
export class Track {
  readonly facts: SoundFacts;
  /** By segment, the frame at which the next one takes over. */
  readonly ends: number[];
  /** The first segment, which is all of a sound that does not stream. It is set once `load` is done. */
  first: Clip | undefined;
  private readonly context: BaseAudioContext;
  private readonly read: RangeReader;
  private head: Uint8Array = new Uint8Array();
  private whole: Promise<Clip> | undefined;

  constructor(context: BaseAudioContext, facts: SoundFacts, read: RangeReader) {
    this.context = context;
    this.facts = facts;
    this.read = read;
    const joins = facts.stream?.segments.slice(0, -1).map((segment) => segment[2] - MARGIN_SECONDS) ?? [];
    this.ends = [...joins, facts.seconds].map((seconds) => Math.round(seconds * context.sampleRate));
  }

  async load(): Promise<void> {
    if (this.facts.stream) this.head = await this.read(0, headBytesOf(this.facts));
    this.first = await this.decode(0);
  }

  async decode(index: number): Promise<Clip> {
    const { context, head, facts } = this;
    if (index === 0 && this.first) return this.first;
    if (!facts.stream || this.whole) return this.decodeWhole();
    const { headerBytes, segments } = facts.stream;
    const [start, end, endSeconds] = segments[index];
    // The head shares a pack with the rest of its scene, which must not be fetched again for it.
    const rest = end > head.length ? [await this.read(Math.max(start, head.length), end)] : [];
    const file = joinBytes([head.subarray(0, headerBytes), head.subarray(start, end), ...rest]);
    resizeWav(file, headerBytes);
    return context.decodeAudioData(file.buffer).then(
      // Decoders differ in how much they drop at the start of a segment, so it is placed by its end.
      (buffer) => ({ buffer, firstFrame: Math.round(endSeconds * context.sampleRate) - buffer.length }),
      // A decoder that will not start in the middle of a file costs memory, and not the music.
      () => this.decodeWhole(),
    );
  }

  private decodeWhole(): Promise<Clip> {
    this.whole ??= this.read()
      .then((bytes) => this.context.decodeAudioData(bytes.slice().buffer))
      .then((buffer) => ({ buffer, firstFrame: 0 }));
    return this.whole;
  }
}
