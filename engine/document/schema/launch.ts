// What a play learns from outside as it starts. A replay has it, and whatever is left out has a fixed value.

import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { field } from './fields';
import { type SavedData, saveFault } from './saves';

export const SYSTEMS = ['web', 'windows', 'macos', 'linux', 'android', 'ios'] as const;
export type SystemName = (typeof SYSTEMS)[number];

/** 14 November 2023, in milliseconds since 1970. */
export const FIXED_DATE = 1_700_000_000_000;
/** The end of the year 9999. */
export const LAST_DATE = 253_402_300_799_999;

export interface Launch {
  seed?: number;
  /** The numbers after Lua's `math.randomseed` depend only on what it was given, and not on `seed` too. */
  exactRandomseed?: boolean;
  /** What earlier plays had saved. */
  saved?: SavedData;
  /** The player's languages, best first, as BCP 47 codes. */
  languages?: readonly string[];
  /** In milliseconds since 1970. */
  date?: number;
  /** Minutes by which the player's clock is ahead of UTC. */
  utcOffset?: number;
  system?: SystemName;
  /** The names that `sys.request` is answered for. */
  services?: readonly string[];
  /** By its number in the play, from 1: why a save could not be stored. */
  refusedSaves?: Readonly<Record<string, string>>;
}

const refusalsFault = (value: Json): string | undefined =>
  isJsonObject(value) && Object.entries(value).every(([count, why]) => /^\d+$/.test(count) && typeof why === 'string')
    ? undefined
    : 'must be like { "2": "The disk is full." }, for a second save that fails';

export const LAUNCH_FIELDS = {
  seed: field.number(0, { doc: 'Where the random numbers start.', integer: true }),
  exactRandomseed: field.boolean(false, {
    doc: 'The numbers after math.randomseed do not depend on the seed, as in a real play.',
    label: 'Exact randomseed',
    format: 2,
  }),
  saved: field.custom<JsonObject>({}, { doc: 'What earlier plays had saved.', widget: 'savedData', fault: saveFault }),
  languages: field.list(field.string('en', { doc: 'A code such as pt-BR.' }), {
    doc: "The player's languages, best first. With none, the game starts in its first language.",
    itemLabel: 'Language',
  }),
  date: field.number(FIXED_DATE, {
    doc: 'When the play starts, in milliseconds since 1970.',
    ...{ integer: true, min: 0, max: LAST_DATE, format: 2 },
  }),
  utcOffset: field.number(0, {
    doc: "How far the player's clock is ahead of UTC.",
    ...{ label: 'UTC offset', unit: 'min', integer: true, min: -1440, max: 1440, format: 2 },
  }),
  system: field.choice('web', SYSTEMS, { doc: 'What the game runs on.', format: 2 }),
  services: field.list(field.string('achievement.unlock', { doc: 'What sys.request is asked for.' }), {
    doc: 'The requests that are answered, by "answer" events. Any other fails at the next step.',
    itemLabel: 'Service',
    format: 2,
  }),
  refusedSaves: field.custom<JsonObject>(
    {},
    {
      doc: 'By their numbers in the play, the saves that fail, and why.',
      widget: 'json',
      fault: refusalsFault,
      format: 2,
    },
  ),
};

/** Only the parts of a replay that belong to its launch, without those that have their fixed values. The seed is always there. */
export function launchIn(replay: Launch): Launch {
  const isSet = (name: keyof Launch): boolean =>
    replay[name] !== undefined && JSON.stringify(replay[name]) !== JSON.stringify(LAUNCH_FIELDS[name].default);
  const names = (Object.keys(LAUNCH_FIELDS) as (keyof Launch)[]).filter(isSet);
  return { seed: 0, ...Object.fromEntries(names.map((name) => [name, replay[name]])) };
}
