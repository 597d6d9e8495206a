import { snakeCase } from '../../base/letter-case';
import type { ScriptTypes } from '../../document/model/script-types';
import { scriptTypeOfFields } from '../../scripting/api/field-types';
import { EMITTER_FIELDS } from './descriptor';
import { PRESET_NAMES } from './presets';

const FIELDS = { emission: 'Emission', colorOverLifetime: 'Ramp<number[]>', sizeOverLifetime: 'Ramp<number[]>' };

export const scriptTypes: ScriptTypes = {
  declarations: `
  /** A value over a particle's life: its two ends, evenly spaced values, or stops in order. */
  export type Ramp<Value> = { start: Value; end: Value } | Value[] | { at: number; value: Value }[];
  export type Emission = { burst: number } | { rate: number };
  /** The fields of an emitter, as the functions of \`particlefx\` have them. */
  type EmitterTable = ${scriptTypeOfFields(EMITTER_FIELDS, FIELDS)};
  type EmitterInput = Options<EmitterTable>;`,
  functions: {
    'particlefx.*': { emitter: 'string | number', descriptor: 'EmitterInput' },
    'particlefx.play': {
      descriptor: 'EmitterInput | readonly EmitterInput[] | ((id: string, emitter: number, state: number) => void)',
    },
    'particlefx.stop': { options: '{ clear?: boolean }' },
    'particlefx.get_desc': { emitter: 'number', returns: 'EmitterTable | undefined' },
    ...Object.fromEntries(
      PRESET_NAMES.map((name) => [`particlefx.preset_${snakeCase(name)}`, { returns: 'EmitterTable' }]),
    ),
    'particlefx.burst': { count: 'number', returns: 'Emission' },
    'particlefx.continuous': { rate: 'number', returns: 'Emission' },
    'particlefx.range_float': { min: 'number', max: 'number', returns: '[min: number, max: number]' },
    'particlefx.over_lifetime_v2': { start: 'Vec3Like', finish: 'Vec3Like', returns: '[number, number][]' },
    'particlefx.over_lifetime_v4': { start: 'Vec4Like', finish: 'Vec4Like', returns: 'Color[]' },
    'particlefx.size_from_sprite_height': { returns: '[number, number][]' },
    'particlefx.validation_error': { descriptor: 'unknown' },
    'particlefx.try_validate': { descriptor: 'unknown' },
  },
  fields: FIELDS,
};
