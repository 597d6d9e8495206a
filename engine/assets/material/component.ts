import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { type DataOf, field } from '../../document/schema/fields';
import { ATLAS_SUFFIX } from '../atlas/format';
import { type ConstantValue, CUBEMAP_SUFFIX, constantFault, MATERIAL_SUFFIX, readMaterial } from './format';

function overridesFault(value: Json): string | undefined {
  if (!isJsonObject(value)) return 'must be like { "strength": 0.5, "glow": [1, 0, 0, 1] }';
  const bad = Object.keys(value).find((name) => constantFault(value[name]));
  return bad && `needs a number, or a list of up to four, for "${bad}"`;
}

export const TEXTURE_FIELDS = {
  sampler: field.string('', { doc: "The name of one of the material's samplers." }),
  image: field.asset([...IMAGE_SUFFIXES, ATLAS_SUFFIX, CUBEMAP_SUFFIX], {
    doc: 'The picture that the sampler reads. For a sprite that shows an atlas, use an atlas of the same frames.',
  }),
};

/** The fields of any component that can be drawn with a material. */
export const MATERIAL_FIELDS = {
  material: field.asset([MATERIAL_SUFFIX], { doc: 'Shaders to draw it with, in place of the built-in ones.' }),
  constants: field.custom<Record<string, ConstantValue>>(
    {},
    {
      doc: "Its own values for the material's constants, by name.",
      widget: 'constants',
      fault: overridesFault,
      shownWhen: ({ material }) => material !== '',
    },
  ),
  textures: field.list(field.record(TEXTURE_FIELDS, { doc: 'A sampler and its picture.' }), {
    doc: "Its own pictures for the material's samplers, such as a normal map.",
    itemLabel: 'Texture',
    widget: 'samplers',
    shownWhen: ({ material }) => material !== '',
  }),
};

type MaterialValues = DataOf<typeof MATERIAL_FIELDS>;
export type MaterialUse = Omit<MaterialValues, 'textures'> & Partial<Pick<MaterialValues, 'textures'>>;

/** What decides a component's pass. A model with no material of its own goes by its first surface that names one. */
export function passDecidingMaterial(use: MaterialUse & { surfaces?: MaterialUse[] }): MaterialUse {
  // An extension may have a field of this name that holds anything.
  if (use.material || !Array.isArray(use.surfaces)) return use;
  return use.surfaces.find((surface) => surface?.material) ?? use;
}

export function checkConstants(
  { material, constants }: MaterialUse,
  read: (path: string) => JsonObject | undefined,
): Finding[] {
  const values = material === '' ? undefined : read(material);
  if (!values) return [];
  const names = readMaterial(values).constants.map(({ name }) => name);
  const known = Object.fromEntries(Object.entries(constants).filter(([name]) => names.includes(name)));
  return Object.keys(constants)
    .filter((name) => !names.includes(name))
    .map((name) => ({
      severity: 'warning',
      field: 'constants',
      message: `${material} has no constant "${name}", so its value is kept but has no effect.${didYouMean(name, names)}`,
      quickFix: { label: 'Remove unused values', set: [{ field: 'constants', value: known }] },
    }));
}
