import type { Authoring } from '../../document/model/feature-schema';
import { union } from '../../scripting/api/field-types';
import { PRESET_NAMES } from './presets';
import typings from './typings.txt?raw';

export const authoring: Authoring = { typings: `${typings}  export type ParticlePreset = ${union(PRESET_NAMES)};` };
