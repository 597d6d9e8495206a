import type { Game } from '../../world/game';
import { gainOf, panOf, SOUND, type SoundState, speedOf, type Voice } from './voices';

/** Seconds over which a change of gain or pan is spread, and a stop, so that none of them clicks. */
const SMOOTHING = 0.004;

interface Channel {
  source: AudioBufferSourceNode;
  gain: GainNode;
  panner: StereoPannerNode;
  /** As they were last set. */
  levels: number[];
  /** The voice ends by itself within the next step, so it is left to ring out. */
  isEnding: boolean;
}

/** Makes the speakers follow a game's voices. It is a one-way projection, like drawing. */
export class Mixer {
  /** By path, the sounds that have been decoded. */
  readonly buffers = new Map<string, AudioBuffer>();
  private readonly context: BaseAudioContext;
  private readonly channels = new Map<number, Channel>();
  private frame: number | undefined;

  constructor(context: BaseAudioContext) {
    this.context = context;
  }

  /** Call it after each step. `rate` is game seconds to a real one. */
  follow(game: Game, rate: number): void {
    const { frame, resources } = game.state;
    // After a jump in time, each voice starts again from where it is now.
    if (this.frame !== frame && this.frame !== frame - 1) this.silence();
    this.frame = frame;
    const state = resources.get(SOUND.name) as SoundState | undefined;
    const sounding = new Set<number>();
    for (const voice of state?.voices ?? []) {
      if (!state || voice.isPaused || voice.delay >= game.dt || voice.position >= voice.end) continue;
      const levels = [gainOf(state, voice), panOf(voice), speedOf(voice) * rate];
      const channel = this.channels.get(voice.id) ?? this.open(voice, levels, rate);
      if (!channel) continue;
      sounding.add(voice.id);
      channel.isEnding = voice.end - voice.position <= game.dt * speedOf(voice) + 1e-6;
      for (const [i, parameter] of [channel.gain.gain, channel.panner.pan, channel.source.playbackRate].entries())
        if (levels[i] !== channel.levels[i]) parameter.setTargetAtTime(levels[i], this.context.currentTime, SMOOTHING);
      channel.levels = levels;
    }
    for (const [id, { isEnding }] of this.channels) if (!sounding.has(id)) this.close(id, !isEnding);
  }

  silence(): void {
    for (const id of this.channels.keys()) this.close(id, true);
  }

  private open(
    { id, path, delay, position, end, source: data }: Voice,
    levels: number[],
    rate: number,
  ): Channel | undefined {
    const { context } = this;
    const buffer = this.buffers.get(path);
    if (!buffer) return undefined;
    const source = new AudioBufferSourceNode(context, { buffer, loop: data.looping, playbackRate: levels[2] });
    // A mono sound is spread to both speakers first, so that it is as loud as a stereo one.
    const gain = new GainNode(context, { gain: levels[0], channelCount: 2, channelCountMode: 'explicit' });
    const panner = new StereoPannerNode(context, { pan: levels[1] });
    source.connect(gain).connect(panner).connect(context.destination);
    source.onended = (): void => panner.disconnect();
    const offset = data.looping ? position % buffer.duration : position;
    source.start(
      context.currentTime + Math.max(0, delay) / rate,
      offset,
      data.looping && end < Infinity ? end - position : undefined,
    );
    const channel = { source, gain, panner, levels, isEnding: false };
    this.channels.set(id, channel);
    return channel;
  }

  private close(id: number, isCut: boolean): void {
    const channel = this.channels.get(id);
    const now = this.context.currentTime;
    this.channels.delete(id);
    if (!channel || !isCut) return;
    channel.gain.gain.setTargetAtTime(0, now, SMOOTHING);
    channel.source.stop(now + 8 * SMOOTHING);
  }
}
