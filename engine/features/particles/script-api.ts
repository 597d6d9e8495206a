import type { Json, JsonObject } from '../../base/json';
import { snakeCase } from '../../base/letter-case';
import { rooted } from '../../base/paths';
import { messageOf } from '../../base/problem';
import type { Fields } from '../../document/schema/fields';
import {
  type CallContext,
  type ComponentTarget,
  constants,
  type ScriptApi,
  scriptFunction,
} from '../../scripting/api/api';
import { fieldNamed, storedForm, toScriptTable } from '../../scripting/api/field-values';
import { runtimeOf } from '../../scripting/api/runtime';
import { type Callback, hasTag, isTagged, numbersOf, type ScriptValue, textOf } from '../../scripting/api/values';
import { pictureSizeIn } from '../../world/manifest';
import { getDesc, play, restart, stop, stopEmitting } from './control';
import { createDesc, EMITTER_FIELDS, getParticleCount, type ParticleDesc, sizeFromSpriteHeight } from './descriptor';
import { type Effect, effectTime } from './effect';
import { EMITTER_STATE } from './listener';
import { PRESET_NAMES, preset } from './presets';
import { validationError } from './validation';

const EFFECT = { url: 'component:particleFx' } as const;
const FIELDS: Fields = EMITTER_FIELDS;

const toTable = (context: CallContext, desc: ParticleDesc): ScriptValue => toScriptTable(context, FIELDS, desc);

/** With the names and forms of a file. Nothing is checked yet. */
function toDesc(table: ScriptValue): Partial<ParticleDesc> {
  if (typeof table !== 'object' || isTagged(table))
    throw new Error('A descriptor must be a table. Start from a preset.');
  const values: JsonObject = Object.fromEntries(
    Object.entries(table).map(([given, value]) => {
      const name = fieldNamed(FIELDS, given);
      if (name === undefined) return [given, null];
      const stored = storedForm(FIELDS[name], value);
      // Lua has no vector2, so a size may come as a vector3.
      const isSizes = name === 'sizeOverLifetime' && Array.isArray(value);
      return [
        name,
        isSizes ? value.map((size, i) => (hasTag(size, 'vector3') ? [size.x, size.y] : (stored as Json[])[i])) : stored,
      ];
    }),
  );
  return values as Partial<ParticleDesc>;
}

/** Names fields as scripts do. */
function errorOf(table: ScriptValue): string {
  try {
    return validationError(toDesc(table)).replace(/\b[a-z]+[A-Z]\w*/g, snakeCase);
  } catch (error) {
    return messageOf(error);
  }
}

function checked(table: ScriptValue): Partial<ParticleDesc> {
  const error = errorOf(table);
  if (error !== '') throw new Error(error);
  return toDesc(table);
}

/** The function given to an earlier play hears no more. */
function playFor({ world, component }: ComponentTarget, descs?: Partial<ParticleDesc>[], callback?: Callback): void {
  const effect = component as Effect;
  const earlier = effect.state?.listener;
  if (descs) play(world, effect, descs);
  else restart(world, effect);
  runtimeOf(world.game).release(earlier?.callback);
  if (callback && effect.state) effect.state.listener = { callback, told: [] };
}

/** An effect that is not playing is left as it is. */
function setTint(
  { component }: ComponentTarget,
  emitter: ScriptValue,
  constant: string,
  tint: number[] | undefined,
): void {
  const { data, state } = component as Effect;
  const index = typeof emitter === 'number' ? emitter - 1 : data.emitterNames.indexOf(textOf(emitter) ?? '');
  if (!data.emitters[index]) throw new Error(`The effect has no emitter ${textOf(emitter) ?? emitter}.`);
  if (constant !== 'tint') throw new Error(`An emitter has no constant "${constant}". The only one is tint.`);
  if (state) state.tints = data.emitters.map((_, i) => (i === index ? tint : state.tints?.[i]));
}

const presetFunctions = PRESET_NAMES.map((name) => [
  `preset_${snakeCase(name)}`,
  scriptFunction(
    `A fresh descriptor of the ${snakeCase(name).replace('_', ' ')} preset, safe to change.`,
    {},
    'table',
    (context) => toTable(context, preset(name)),
  ),
]);

const functions = {
  play: scriptFunction(
    "Starts an effect with a new seed: the component's own, or one made of a descriptor or a list of them. Given a function instead, it calls it as (self, id, emitter, state) whenever an emitter, counted from 1, changes state.",
    { ...EFFECT, descriptor: 'any?' },
    [],
    (_, { url, descriptor }) => {
      if (descriptor === undefined || hasTag(descriptor, 'callback')) playFor(url, undefined, descriptor);
      else playFor(url, (Array.isArray(descriptor) ? descriptor : [descriptor]).map(checked));
    },
  ),
  restart: scriptFunction('Plays the current descriptors again from the start.', EFFECT, [], (_, { url }) =>
    playFor(url),
  ),
  stop: scriptFunction(
    'Ends emission, and disables the effect once its particles have died. With { clear = true } it is disabled at once.',
    { ...EFFECT, options: 'table?' },
    [],
    (_, { url, options = {} }) => {
      const unknown = Object.keys(options).find((key) => key !== 'clear');
      if (unknown) throw new Error(`There is no option "${unknown}". The only one is clear.`);
      (Reflect.get(options, 'clear') ? stop : stopEmitting)(url.world, url.component as Effect);
    },
  ),
  set_constant: scriptFunction(
    'Sets the "tint" of an emitter, by its name or its number, until the effect is played again.',
    { ...EFFECT, emitter: 'any', constant: 'hash', value: 'vector4' },
    [],
    (_, { url, emitter, constant, value }) => setTint(url, emitter, constant, numbersOf(value)),
  ),
  reset_constant: scriptFunction(
    'Takes back set_constant.',
    { ...EFFECT, emitter: 'any', constant: 'hash' },
    [],
    (_, { url, emitter, constant }) => setTint(url, emitter, constant, undefined),
  ),
  get_time: scriptFunction(
    'Seconds since an effect was played, or nil while it is not playing.',
    EFFECT,
    'number?',
    (_, { url: { world, component } }) =>
      component.enabled && component.state ? effectTime(world, component as Effect) : undefined,
  ),
  get_desc: scriptFunction(
    'A copy of the descriptor of an emitter, counted from 1. Nil for a bare component.',
    { ...EFFECT, emitter: 'number?' },
    'table?',
    (context, { url, emitter = 1 }) => {
      const desc = getDesc(url.component as Effect, emitter - 1);
      return desc && toTable(context, desc);
    },
  ),
  ...Object.fromEntries(presetFunctions),
  burst: scriptFunction('An emission of this many particles at once.', { count: 'any' }, 'table', (_, { count }) => ({
    burst: count,
  })),
  continuous: scriptFunction(
    'An emission of this many particles each second.',
    { rate: 'any' },
    'table',
    (_, { rate }) => ({ rate }),
  ),
  range_float: scriptFunction(
    'A range for a field such as speed or lifetime.',
    { min: 'any', max: 'any' },
    'list',
    (_, { min, max }) => [min, max],
  ),
  over_lifetime_v2: scriptFunction(
    'A size from birth to death, each as { width, height }.',
    { start: 'any', finish: 'any' },
    'list',
    (_, { start, finish }) => [start, finish],
  ),
  over_lifetime_v4: scriptFunction(
    'A colour from birth to death, each as { r, g, b, a } or a vector4.',
    { start: 'any', finish: 'any' },
    'list',
    (_, { start, finish }) => [start, finish],
  ),
  size_from_sprite_height: scriptFunction(
    'A size from birth to death that has these heights and the proportions of a picture. The built-in shapes are square.',
    { sprite: 'string', start: 'number', finish: 'number' },
    'list',
    ({ game }, { sprite, start, finish }) => {
      const size = sprite === '' ? [1, 1] : pictureSizeIn(game.bundle, rooted(sprite));
      if (!size) throw new Error(`${sprite} is not a picture of this game.`);
      return sizeFromSpriteHeight({ width: size[0], height: size[1] }, start, finish);
    },
  ),
  get_particle_count: scriptFunction(
    'The number of particles in a burst, or the most that a steady emitter has at once.',
    { descriptor: 'any' },
    'number',
    (_, { descriptor }) => getParticleCount(createDesc(checked(descriptor))),
  ),
  validation_error: scriptFunction(
    'Why a descriptor cannot play, or an empty string.',
    { descriptor: 'any' },
    'string',
    (_, { descriptor }) => errorOf(descriptor),
  ),
  try_validate: scriptFunction(
    'Whether a descriptor can play, and if not, why.',
    { descriptor: 'any' },
    ['boolean', 'string'],
    (_, { descriptor }) => [errorOf(descriptor) === '', errorOf(descriptor)],
  ),
};

export const scriptApi: ScriptApi = {
  feature: 'particles',
  modules: [
    {
      name: 'particlefx',
      doc: 'Particle effects. A descriptor is a table of the fields of an emitter, in snake_case.',
      functions,
      constants: {
        ...constants('A value for simulation_space.', { LOCAL: 'local', WORLD: 'world' }),
        ...constants(
          'What an emitter is doing: nothing, waiting for its delay, emitting, or letting its particles finish.',
          {
            EMITTER_STATE_SLEEPING: EMITTER_STATE.sleeping,
            EMITTER_STATE_PRESPAWN: EMITTER_STATE.prespawn,
            EMITTER_STATE_SPAWNING: EMITTER_STATE.spawning,
            EMITTER_STATE_POSTSPAWN: EMITTER_STATE.postspawn,
          },
        ),
      },
    },
  ],
};
