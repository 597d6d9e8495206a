import type { Voice } from '../voices';
import { type Piece, piecesOf } from './pieces';
import type { Clip, Track } from './track';

/** Seconds over which a change of gain, pan or speed is spread, and a stop, so that none of them clicks. */
export const SMOOTHING = 0.004;

/** Feeds one voice's samples to a node. Times are the audio context's, and `rate` is seconds of the file to a real one. */
export interface Playback {
  /** Call it at each frame. */
  update(now: number, rate: number): void;
  stop(when: number): void;
}

export interface Cue {
  track: Track;
  voice: Pick<Voice, 'position' | 'end' | 'loop'>;
  output: AudioNode;
  when: number;
  rate: number;
  onEnded(): void;
  onFailed(): void;
}

function repeatsOf({ track: { facts }, voice: { end, loop } }: Cue): number {
  return Math.max(0, Math.round((end - facts.seconds) / (loop ? loop[1] - loop[0] : facts.seconds)));
}

/** For a sound that is decoded whole and has no loop points, one node does everything. */
function playWhole(cue: Cue, buffer: AudioBuffer): Playback {
  const { position, end } = cue.voice;
  const loop = repeatsOf(cue) > 0;
  const source = new AudioBufferSourceNode(cue.output.context, { buffer, loop, playbackRate: cue.rate });
  source.connect(cue.output);
  source.onended = cue.onEnded;
  source.start(
    cue.when,
    loop ? position % buffer.duration : position,
    loop && end < Infinity ? end - position : undefined,
  );
  let lastRate = cue.rate;
  return {
    update(now, rate) {
      if (rate !== lastRate) source.playbackRate.setTargetAtTime(rate, now, SMOOTHING);
      lastRate = rate;
    },
    stop: (when) => source.stop(when),
  };
}

/** How far ahead pieces are fetched and queued, which is how long a stall of the page or the network goes unheard. */
const AHEAD_SECONDS = 6;
/** These bound the memory of a voice that is very fast, or has a very short loop. */
const MOST_SEGMENTS = 4;
const MOST_PIECES = 128;
/** The audio thread runs ahead of the time that a page sees. What is due sooner than this would start late. */
const LEAD_SECONDS = 0.03;
/** A node takes a new speed only at the start of a block of this many frames. */
const BLOCK_FRAMES = 128;

function samplesOf({ from, to, fadeIn, fadeOut }: Piece, { buffer, firstFrame }: Clip): AudioBuffer {
  const { numberOfChannels, sampleRate } = buffer;
  const length = to - from;
  const result = new AudioBuffer({ numberOfChannels, sampleRate, length });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = result.getChannelData(channel);
    buffer.copyFromChannel(samples.subarray(Math.max(0, firstFrame - from)), channel, Math.max(0, from - firstFrame));
    for (let i = 0; i < fadeIn; i++) samples[i] *= (i + 0.5) / fadeIn;
    for (let i = 0; i < fadeOut; i++) samples[length - 1 - i] *= (i + 0.5) / fadeOut;
  }
  return result;
}

interface Queued extends Piece {
  samples?: AudioBuffer;
  node?: AudioBufferSourceNode;
  /** When `node` starts. */
  when?: number;
}

/** Plays a sound as a chain of nodes. It keeps time: a piece that arrives late joins in where the sound has got to. */
class ChainedPlayback implements Playback {
  private readonly cue: Cue;
  private readonly context: BaseAudioContext;
  private readonly pieces: Iterator<Piece, undefined>;
  private readonly clips = new Map<number, Promise<Clip>>();
  private queue: Queued[] = [];
  /** Absent once the last is queued, or the voice is stopped. */
  private next: Piece | undefined;
  /** The sound is at frame `at` at time `when`, and goes on at `rate`. */
  private anchor: { at: number; when: number; rate: number };

  constructor(cue: Cue) {
    const { track, voice, output, rate } = cue;
    this.cue = cue;
    this.context = output.context;
    const loop = voice.loop ?? [0, track.facts.seconds];
    const { sampleRate } = this.context;
    this.pieces = piecesOf({ ends: track.ends, sampleRate, loop, repeats: repeatsOf(cue), position: voice.position });
    this.next = this.pieces.next().value;
    // On a whole frame, so that at the usual speed no sample is interpolated.
    this.anchor = { at: 0, when: Math.ceil((cue.when + LEAD_SECONDS) * sampleRate) / sampleRate, rate };
    this.update(this.context.currentTime, rate);
  }

  update(now: number, rate: number): void {
    if (rate !== this.anchor.rate) this.changeRate(now, rate);
    const reached = this.frameAt(now);
    const isOver = ({ at, from, to }: Piece): boolean => at + to - from <= reached;
    this.queue = this.queue.filter((piece) => !isOver(piece));
    for (const segment of this.clips.keys())
      if (!this.queue.some((piece) => piece.segment === segment)) this.clips.delete(segment);
    for (; this.next && this.hasRoomFor(this.next, now); this.next = this.pieces.next().value)
      if (!isOver(this.next)) this.enqueue({ ...this.next });
  }

  stop(when: number): void {
    const nodes = this.queue.flatMap(({ node }) => node ?? []);
    for (const node of nodes) node.stop(when);
    if (nodes.length > 0) nodes[0].onended = this.cue.onEnded;
    else this.cue.onEnded();
    [this.queue, this.next] = [[], undefined];
  }

  private frameAt(time: number): number {
    const { at, when, rate } = this.anchor;
    return at + (time - when) * rate * this.context.sampleRate;
  }

  private hasRoomFor({ at, segment }: Piece, now: number): boolean {
    if (this.queue.length >= MOST_PIECES || at > this.frameAt(now + AHEAD_SECONDS)) return false;
    return this.clips.has(segment) || this.clips.size < MOST_SEGMENTS;
  }

  private enqueue(piece: Queued): void {
    const { track, onFailed } = this.cue;
    const clip = this.clips.get(piece.segment) ?? track.decode(piece.segment);
    this.clips.set(piece.segment, clip);
    this.queue.push(piece);
    clip.then((decoded) => {
      if (!this.queue.includes(piece)) return;
      piece.samples = samplesOf(piece, decoded);
      this.schedule(piece, this.context.currentTime + LEAD_SECONDS / 2);
    }, onFailed);
  }

  private schedule(piece: Queued, earliest: number): void {
    const { at, when, rate } = this.anchor;
    const { sampleRate } = this.context;
    const { samples: buffer } = piece;
    const missed = Math.max(0, Math.ceil(this.frameAt(Math.max(earliest, when)) - piece.at));
    if (!buffer || rate === 0 || missed >= buffer.length) return;
    piece.when = when + (piece.at + missed - at) / rate / sampleRate;
    piece.node = new AudioBufferSourceNode(this.context, { buffer, playbackRate: rate });
    piece.node.connect(this.cue.output);
    piece.node.start(piece.when, missed / sampleRate);
    if (!this.next && piece === this.queue.at(-1)) piece.node.onended = this.cue.onEnded;
  }

  /** What is sounding changes its speed, and what is still to come is given a new time. */
  private changeRate(now: number, rate: number): void {
    const block = BLOCK_FRAMES / this.context.sampleRate;
    const when = Math.max(this.anchor.when, Math.ceil((now + LEAD_SECONDS) / block) * block);
    this.anchor = { at: this.frameAt(when), when, rate };
    for (const piece of this.queue) {
      const { node } = piece;
      if (node && (piece.when ?? 0) < when) {
        node.playbackRate.setValueAtTime(rate, when - block / 2);
        continue;
      }
      if (node) node.onended = null;
      node?.stop();
      piece.node = undefined;
      this.schedule(piece, when);
    }
  }
}

export function startPlayback(cue: Cue): Playback {
  const { first, facts } = cue.track;
  return first && !facts.stream && !cue.voice.loop ? playWhole(cue, first.buffer) : new ChainedPlayback(cue);
}
