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

export function gainOf({ groupGains }: SoundState, { gain, source }: Voice): number {
  const ofGroup = source.group === MASTER ? 1 : (groupGains.get(source.group) ?? 1);
  return Math.max(0, gain) * source.gain * ofGroup * (groupGains.get(MASTER) ?? 1);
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
  if (state.voices.length >= MAX_VOICES)
    endVoice(game, state.voices.find(({ end }) => end < Infinity) ?? state.voices[0], 'sound_stopped');
  const loop = looping && duration ? loopOf(data, duration) : undefined;
  const repeats = looping ? loopCount || Infinity : 0;
  const lengthOf = (seconds: number): number =>
    loop ? seconds + repeats * (loop[1] - loop[0]) : seconds * (repeats + 1);
  const end = enabled && duration ? lengthOf(duration) : 0;
  const owner = { world: world.id, entity, component: id };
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
    callback,
    listener,
  });
  return state.lastId;
}

/** Sounds keep real time, whatever the time scale of their scene. They end with it. */
export function advanceVoices(game: Game): void {
  // What a callback starts waits for the next step.
  for (const voice of [...game.resource(SOUND).voices]) {
    if (!game.world(voice.owner.world)) endVoice(game, voice, 'sound_stopped');
    if (voice.isPaused) continue;
    voice.position += clamp(game.dt - voice.delay, 0, game.dt) * speedOf(voice);
    voice.delay = Math.max(0, voice.delay - game.dt);
    if (voice.position + TIME_TOLERANCE >= voice.end) endVoice(game, voice, 'sound_done');
  }
}
