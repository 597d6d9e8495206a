import { clamp } from '@diorama/engine/base/math/scalar';
import type { Game } from '../../../world/game';
import { placementOf } from '../placement';
import { gainOf, panOf, SOUND, type SoundState, speedOf, type Voice } from '../voices';
import { type Playback, SMOOTHING, startPlayback } from './playback';
import type { TrackStore } from './track-store';

interface Levels {
  gain: number;
  pan: number;
  /** Seconds of the file to a real one. */
  rate: number;
}

interface Channel {
  path: string;
  playback: Playback;
  gain: GainNode;
  panner: StereoPannerNode;
  /** The levels that were last applied. */
  levels: Levels;
  /** The voice ends by itself within the next step, so it is left to ring out. */
  isEnding: boolean;
}

/** A panner adds the far channel to the near one, which makes that louder by up to this factor. */
const boostOf = (pan: number): number => 1 + Math.sin((Math.abs(pan) * Math.PI) / 2);

/** Makes the speakers follow a game's voices. It is a one-way projection, like drawing. */
export class Mixer {
  private readonly context: BaseAudioContext;
  private readonly tracks: TrackStore;
  private readonly channels = new Map<number, Channel>();
  private frame: number | undefined;

  constructor(context: BaseAudioContext, tracks: TrackStore) {
    this.context = context;
    this.tracks = tracks;
  }

  /** Call it after each step. `rate` is game seconds to a real one. */
  follow(game: Game, rate: number): void {
    const { frame, resources } = game.state;
    // After a jump in time, each voice starts again from where it is now.
    if (this.frame !== frame && this.frame !== frame - 1) this.silence();
    this.frame = frame;
    // Read once, so that the layers of a piece of music start on the same sample.
    const now = this.context.currentTime;
    const state = resources.get(SOUND.name) as SoundState | undefined;
    const sounding = new Set<number>();
    for (const voice of state?.voices ?? []) {
      if (!state || voice.isPaused || voice.delay >= game.dt || voice.position >= voice.end) continue;
      const place = placementOf(game, voice);
      const pan = clamp(panOf(voice) + place.pan, -1, 1);
      const levels = { gain: (gainOf(state, voice) * place.gain) / boostOf(pan), pan, rate: speedOf(voice) * rate };
      const channel = this.channels.get(voice.id) ?? this.open(voice, levels, now + Math.max(0, voice.delay) / rate);
      if (!channel) continue;
      sounding.add(voice.id);
      channel.isEnding = voice.end - voice.position <= game.dt * speedOf(voice) + 1e-6;
      if (levels.gain !== channel.levels.gain) channel.gain.gain.setTargetAtTime(levels.gain, now, SMOOTHING);
      if (levels.pan !== channel.levels.pan) channel.panner.pan.setTargetAtTime(levels.pan, now, SMOOTHING);
      channel.levels = levels;
      channel.playback.update(now, levels.rate);
    }
    for (const [id, { isEnding }] of this.channels) if (!sounding.has(id)) this.close(id, !isEnding);
  }

  /** Keeps streams fed while the game takes no steps. */
  carryOn(): void {
    for (const { playback, levels } of this.channels.values()) playback.update(this.context.currentTime, levels.rate);
  }

  /** Cuts off every voice, or those of one file. At the next step they join in again. */
  silence(path?: string): void {
    for (const [id, channel] of this.channels) if (path === undefined || path === channel.path) this.close(id, true);
  }

  private open(voice: Voice, levels: Levels, when: number): Channel | undefined {
    const { context, tracks } = this;
    const { id, path } = voice;
    const track = tracks.get(path);
    if (!track) return undefined;
    // A mono sound is spread to both speakers first, so that it is as loud as a stereo one.
    const gain = new GainNode(context, { gain: levels.gain, channelCount: 2, channelCountMode: 'explicit' });
    const panner = new StereoPannerNode(context, { pan: levels.pan });
    gain.connect(panner).connect(context.destination);
    const playback = startPlayback({
      track,
      voice,
      output: gain,
      when,
      rate: levels.rate,
      onEnded: () => panner.disconnect(),
      onFailed: () => tracks.reportDamage(path),
    });
    const channel = { path, playback, gain, panner, levels, isEnding: false };
    this.channels.set(id, channel);
    return channel;
  }

  private close(id: number, isCut: boolean): void {
    const channel = this.channels.get(id);
    const now = this.context.currentTime;
    this.channels.delete(id);
    if (!channel || !isCut) return;
    channel.gain.gain.setTargetAtTime(0, now, SMOOTHING);
    channel.playback.stop(now + 8 * SMOOTHING);
  }
}
