import { sinDegrees } from '@diorama/engine/base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp, TIME_TOLERANCE } from '../../base/math/scalar';
import { scriptsOf } from '../../scripting/api/service';
import { urlOfAddress } from '../../scripting/api/urls';
import { type Callback, hash } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { Address } from '../../world/messages';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { factsOf, unreadableSound } from './facts';
import { type Loop, loopOf } from './loop';
import { MASTER, MAX_SPEED, type SoundData } from './schema';

/** With this many playing, a new voice takes the place of the oldest that does not loop. */
export const MAX_VOICES = 128;

export interface PlayOptions {
  /** In seconds. */
  delay?: number;
  gain?: number;
  pan?: number;
  speed?: number;
  startTime?: number;
  fadeIn?: number;
  /** Who hears that it has ended: the callback if there is one, else the listener. */
  callback?: Callback;
  listener?: Address;
}

/** One playing of a sound. The simulation keeps its time; the speakers only follow. */
export interface Voice
  extends Required<Pick<PlayOptions, 'delay' | 'gain' | 'pan' | 'speed'>>,
    Pick<PlayOptions, 'callback' | 'listener'> {
  id: number;
  owner: Address;
  /** Its component's fields, which it outlives. */
  source: SoundData;
  path: string;
  /** Seconds of the file played so far, over all its loops. */
  position: number;
  /** The position at which it is done. Infinite for an endless loop. */
  end: number;
  /** Set when only a part of the file repeats. */
  loop?: Loop;
  isPaused: boolean;
  /** While it fades: how far in it is, from 0 to 1, and the change in a second. It ends when it has faded out. */
  fade?: { level: number; rate: number };
  /** For a spatial sound, where its object was last. */
  at?: Vec2;
}

export interface SoundState {
  voices: Voice[];
  lastId: number;
  groupGains: Map<string, number>;
  /** What `resource.set_sound` has put in the place of a file, by path. */
  replaced?: Map<string, string>;
  /** The files that have been reported as unreadable. */
  reported: Set<string>;
}

export const SOUND: ResourceType<SoundState> = {
  name: 'sound',
  create: () => ({ voices: [], lastId: 0, groupGains: new Map(), reported: new Set() }),
};

export const speedOf = ({ speed, source }: Voice): number => clamp(speed * source.speed, 0, MAX_SPEED);
export const panOf = ({ pan, source }: Voice): number => clamp(pan + source.pan, -1, 1);

export function gainOf({ groupGains }: SoundState, { gain, source, fade }: Voice): number {
  const ofGroup = source.group === MASTER ? 1 : (groupGains.get(source.group) ?? 1);
  // Two voices that cross by this curve keep the same power together.
  const faded = fade ? sinDegrees(fade.level * 90) : 1;
  return faded * Math.max(0, gain) * source.gain * ofGroup * (groupGains.get(MASTER) ?? 1);
}

export function voicesOf(world: World, { entity, id }: Component): Voice[] {
  return world.game
    .resource(SOUND)
    .voices.filter(({ owner }) => owner.world === world.id && owner.entity === entity && owner.component === id);
}

export function endVoice(game: Game, voice: Voice, name: 'sound_done' | 'sound_stopped'): void {
  const state = game.resource(SOUND);
  if (!state.voices.includes(voice)) return;
  state.voices = state.voices.filter((other) => other !== voice);
  const { callback, listener, owner } = voice;
  const data = { play_id: voice.id };
  const scripts = scriptsOf({ game });
  if (callback) scripts?.finish(callback, hash(name), data, urlOfAddress(game, owner));
  else if (listener) game.world(listener.world)?.post({ to: listener, name, data, sender: owner });
}

/** Ends a voice after a fade of so many seconds. Music has its own. */
export function stopVoice(game: Game, voice: Voice, seconds = voice.source.music ? voice.source.crossFade : 0): void {
  if (seconds > 0 && !voice.isPaused) voice.fade = { level: voice.fade?.level ?? 1, rate: -1 / seconds };
  else endVoice(game, voice, 'sound_stopped');
}

const isFadingOut = ({ fade }: Voice): boolean => fade !== undefined && fade.rate < 0;

const fadeInFrom = (level: number, seconds: number): Voice['fade'] =>
  seconds > 0 ? { level, rate: 1 / seconds } : undefined;

/** Fades out all music but that of `path`. Returns what is playing of that, and whether anything else was. */
function makeWayFor(game: Game, path: string, seconds: number): { same: Voice | undefined; crosses: boolean } {
  const playing = game.resource(SOUND).voices.filter(({ source }) => source.music);
  const same = playing.findLast((voice) => voice.path === path);
  const others = playing.filter((voice) => voice !== same);
  for (const voice of others) stopVoice(game, voice, seconds);
  return { same, crosses: others.length > 0 };
}

/** Returns the voice's id. A sound that is disabled or cannot be read is done at once, so that nothing waits on it. */
export function play(
  world: World,
  { entity, id, data, enabled }: Component<SoundData>,
  options: PlayOptions = {},
): number {
  const { game } = world;
  const { delay = 0, gain = 1, pan = 0, speed = 1, startTime = 0, callback, listener } = options;
  const { looping, loopCount } = data;
  if (data.sound === '') throw new Error(`${world.idOf(entity)}#${id} has no sound to play. Choose a file for it.`);
  const state = game.resource(SOUND);
  const path = state.replaced?.get(data.sound) ?? data.sound;
  const duration = factsOf(game.bundle, path)?.seconds;
  if (duration === undefined && !state.reported.has(path)) {
    state.reported.add(path);
    game.problems.emit({ severity: 'error', file: path, message: unreadableSound(path) });
  }
  const owner = { world: world.id, entity, component: id };
  const music = data.music && enabled ? makeWayFor(game, path, options.fadeIn ?? data.crossFade) : undefined;
  const { fadeIn = music?.crosses ? data.crossFade : 0 } = options;
  if (music?.same) {
    const { same } = music;
    scriptsOf(world)?.release(same.callback);
    const fade = same.fade && fadeInFrom(same.fade.level, options.fadeIn ?? data.crossFade);
    Object.assign(same, { owner, source: { ...data }, gain, pan, speed, isPaused: false, fade, callback, listener });
    return same.id;
  }
  if (state.voices.length >= MAX_VOICES)
    endVoice(game, state.voices.find(({ end }) => end < Infinity) ?? state.voices[0], 'sound_stopped');
  const loop = looping && duration ? loopOf(data, duration) : undefined;
  const repeats = looping ? loopCount || Infinity : 0;
  const lengthOf = (seconds: number): number =>
    loop ? seconds + repeats * (loop[1] - loop[0]) : seconds * (repeats + 1);
  const end = enabled && duration ? lengthOf(duration) : 0;
  const position = Math.max(0, startTime);
  state.voices.push({
    id: ++state.lastId,
    owner,
    source: { ...data },
    path,
    delay,
    gain,
    pan,
    speed,
    position,
    end,
    ...(loop && { loop }),
    isPaused: false,
    ...(fadeIn > 0 && { fade: fadeInFrom(0, fadeIn) }),
    ...(data.spatial && { at: world.transforms.worldPosition(entity).slice(0, 2) as Vec2 }),
    callback,
    listener,
  });
  return state.lastId;
}

/** Sounds keep real time, whatever the time scale of their scene. They end with it, unless they are fading out. */
export function advanceVoices(game: Game): void {
  // What a callback starts waits for the next step.
  for (const voice of [...game.resource(SOUND).voices]) {
    if (!game.world(voice.owner.world) && !isFadingOut(voice)) stopVoice(game, voice);
    if (voice.isPaused) continue;
    voice.position += clamp(game.dt - voice.delay, 0, game.dt) * speedOf(voice);
    voice.delay = Math.max(0, voice.delay - game.dt);
    if (voice.position + TIME_TOLERANCE >= voice.end) endVoice(game, voice, 'sound_done');
    else if (voice.delay === 0) advanceFade(game, voice);
  }
}

function advanceFade(game: Game, voice: Voice): void {
  const { fade } = voice;
  if (!fade) return;
  fade.level += fade.rate * game.dt;
  if (fade.level >= 1 - TIME_TOLERANCE && fade.rate > 0) voice.fade = undefined;
  if (fade.level <= TIME_TOLERANCE && fade.rate < 0) endVoice(game, voice, 'sound_stopped');
}
