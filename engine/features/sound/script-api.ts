import { rooted } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { type ComponentTarget, type ScriptApi, type ScriptFunction, scriptFunction } from '../../scripting/api/api';
import { readOptions } from '../../scripting/api/arguments';
import { bytesOfText } from '../../scripting/api/binary-text';
import { fieldProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { callerOf } from '../../scripting/api/urls';
import { hash, textOf } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import { hasAsset } from '../../world/manifest';
import { MASTER, type SoundData } from './schema';
import { type PlayOptions, play, SOUND, stopVoice, type Voice, voicesOf } from './voices';

const SOUND_URL = { url: 'component:sound' } as const;
const PLAY_OPTIONS = {
  delay: 'number?',
  gain: 'number?',
  pan: 'number?',
  speed: 'number?',
  start_time: 'number?',
  fade_in: 'number?',
} as const;
const ENDED = { play_id: 'number' } as const;

type Numbers = Record<string, number | undefined>;

const playOptionsOf = ({ start_time: startTime, fade_in: fadeIn, ...rest }: Numbers): PlayOptions => ({
  ...rest,
  startTime,
  fadeIn,
});

const voicesAt = ({ world, component }: ComponentTarget): Voice[] => voicesOf(world, component);

/** Those of every scene in the game, so that a menu can set them before their sounds are loaded. */
function groupsOf(game: Game): string[] {
  const specs = Object.values(game.bundle.scenes).flatMap(({ objects }) =>
    objects.flatMap(({ components }) => components),
  );
  const stored = specs.filter(({ type }) => type === 'sound').map(({ values }) => String(values.group ?? MASTER));
  const live = game.worlds.flatMap(({ components }) =>
    components.all<SoundData>({ name: 'sound' }).map(({ data }) => data.group),
  );
  return [...new Set([MASTER, ...stored, ...live])];
}

function requireGroup(game: Game, group: string): string {
  const groups = game.resource(SOUND).groupGains.has(group) ? [group] : groupsOf(game);
  if (groups.includes(group)) return group;
  throw new Error(
    `No sound has the group "${group}".${didYouMean(group, groups) || ` There are ${groups.join(', ')}.`}`,
  );
}

function replaceSound(game: Game, path: string, bytes: Uint8Array): void {
  const { assets } = game.bundle;
  if (!hasAsset(game.bundle, path)) throw new Error(`There is no sound ${path}.`);
  const same = Object.keys(assets).find(
    (other) => assets[other].length === bytes.length && assets[other].every((byte, i) => byte === bytes[i]),
  );
  if (!same) throw new Error("These are not the contents of one of the game's files, and only those can be played.");
  const state = game.resource(SOUND);
  state.replaced = new Map(state.replaced).set(path, same);
}

const NO_SAMPLES = 'the simulation never sees the samples of a sound';

/** A script that drives a level meter goes on, with a meter that stays at rest. */
const meter = (name: string): ScriptFunction =>
  scriptFunction(
    `Warns, and gives 0 for the left and the right: ${NO_SAMPLES}.`,
    { group: 'hash', window: 'number?' },
    ['number', 'number'],
    (context, { group }) => {
      requireGroup(context.game, group);
      runtimeOf(context.game).warn(context, `sound.${name} has no effect, and gives 0: ${NO_SAMPLES}.`);
      return [0, 0];
    },
  );

export const scriptApi: ScriptApi = {
  feature: 'sound',
  modules: [
    {
      name: 'sound',
      doc: 'Sound effects and music. A sound has the properties gain, pan, speed and sound.',
      functions: {
        play: scriptFunction(
          'Starts one more voice of a sound, and returns its id. The options are delay, gain, pan, speed, start_time and fade_in. It ends by calling complete(self, message_id, message, sender), or else by posting sound_done or sound_stopped.',
          { ...SOUND_URL, options: 'table?', complete: 'callback?' },
          'number',
          (context, { url, options = {}, complete }) =>
            play(url.world, url.component as Component<SoundData>, {
              ...playOptionsOf(readOptions(context, PLAY_OPTIONS, options)),
              callback: complete,
              listener: callerOf(context),
            }),
        ),
        stop: scriptFunction(
          'Stops every voice of a sound, or with the option play_id only that one. With fade_out, that takes so many seconds.',
          { ...SOUND_URL, options: 'table?' },
          [],
          (context, { url, options = {} }) => {
            const { play_id: id, fade_out } = readOptions(
              context,
              { play_id: 'number?', fade_out: 'number?' } as const,
              options,
            );
            for (const voice of voicesAt(url))
              if (id === undefined || voice.id === id) stopVoice(context.game, voice, fade_out);
          },
        ),
        pause: scriptFunction(
          'Pauses or resumes every voice of a sound.',
          { ...SOUND_URL, pause: 'boolean' },
          [],
          (_, { url, pause }) => {
            for (const voice of voicesAt(url)) voice.isPaused = pause;
          },
        ),
        set_gain: scriptFunction(
          'Changes the gain of the voices that are playing.',
          { ...SOUND_URL, gain: 'number?' },
          [],
          (_, { url, gain = 1 }) => {
            for (const voice of voicesAt(url)) voice.gain = gain;
          },
        ),
        set_pan: scriptFunction(
          'Changes the pan of the voices that are playing.',
          { ...SOUND_URL, pan: 'number?' },
          [],
          (_, { url, pan = 0 }) => {
            for (const voice of voicesAt(url)) voice.pan = pan;
          },
        ),
        is_playing: scriptFunction(
          'Whether a sound is playing.',
          SOUND_URL,
          'boolean',
          (_, { url }) => voicesAt(url).length > 0,
        ),
        get_groups: scriptFunction("Every group of the game's sounds.", {}, 'list', ({ game }) =>
          groupsOf(game).map(hash),
        ),
        get_group_name: scriptFunction(
          'The name of a group, as a string.',
          { group: 'hash' },
          'string',
          ({ game }, { group }) => requireGroup(game, group),
        ),
        get_group_gain: scriptFunction(
          'The gain of a group.',
          { group: 'hash' },
          'number',
          ({ game }, { group }) => game.resource(SOUND).groupGains.get(requireGroup(game, group)) ?? 1,
        ),
        set_group_gain: scriptFunction(
          'Sets the gain of a group. That of "master" applies to all.',
          { group: 'hash', gain: 'number' },
          [],
          ({ game }, { group, gain }) =>
            game.resource(SOUND).groupGains.set(requireGroup(game, group), Math.max(0, gain)),
        ),
        get_rms: meter('get_rms'),
        get_peak: meter('get_peak'),
        is_music_playing: scriptFunction(
          'Always false: a browser does not tell of other programs.',
          {},
          'boolean',
          () => false,
        ),
        is_phone_call_active: scriptFunction(
          'Always false: a browser does not tell of calls.',
          {},
          'boolean',
          () => false,
        ),
      },
    },
    {
      name: 'resource',
      doc: 'Sounds.',
      functions: {
        set_sound: scriptFunction(
          "Replaces a sound file with another of the game's, whose contents come from sys.load_resource.",
          { path: 'hash', contents: 'string' },
          [],
          ({ game }, { path, contents }) => replaceSound(game, rooted(path), bytesOfText(contents)),
        ),
      },
    },
  ],
  messages: {
    play_sound: { doc: 'Does what sound.play does.', fields: PLAY_OPTIONS, fromScript: playOptionsOf },
    stop_sound: { doc: 'Does what sound.stop does.', fields: { play_id: 'number?' }, fromScript: (values) => values },
    set_gain: { doc: 'Does what sound.set_gain does.', fields: { gain: 'number?' }, fromScript: (values) => values },
    sound_done: { doc: 'A voice has reached its end. It goes to the script that started it.', fields: ENDED },
    sound_stopped: { doc: 'A voice was stopped before its end.', fields: ENDED },
  },
  properties: {
    sound(target, name) {
      if (name !== 'sound') return undefined;
      const { game } = target.world;
      const field = fieldProperty({ game, world: target.world }, target, name);
      return {
        get: field.get,
        set(value) {
          const path = rooted(textOf(value) ?? '');
          if (!hasAsset(game.bundle, path))
            throw new Error(`${path} is not part of this game. Check the path, and write it as one string.`);
          field.set(value);
        },
      };
    },
  },
};
