import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type FieldOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const SHARE = { min: 0, max: 1, step: 0.01 };
const COMMON = { category: 'Screen effects', isTracked: true };

const includesGui = (value: boolean): FieldOf<boolean> =>
  field.boolean(value, {
    doc: 'It is applied after the GUI has been drawn, to the whole screen.',
    label: 'Includes GUI',
  });

export const bloomType = defineComponentType({
  ...COMMON,
  name: 'bloom',
  label: 'Bloom',
  doc: "Makes the bright parts of its camera's picture glow.",
  icon: 'sun',
  fields: {
    threshold: field.number(0.7, { doc: 'How bright a colour must be to glow.', ...SHARE }),
    intensity: field.number(1, { doc: 'Multiplies the glow.', min: 0, step: 0.02 }),
    spread: field.number(0.6, { doc: 'How far it reaches.', ...SHARE }),
    includesGui: includesGui(false),
  },
});

export const vignetteType = defineComponentType({
  ...COMMON,
  name: 'vignette',
  label: 'Vignette',
  doc: "Darkens or colours the edges of its camera's picture.",
  icon: 'circle-dot',
  fields: {
    color: field.color([0, 0, 0, 1], { doc: 'What the edges turn to.' }),
    intensity: field.number(0.7, { doc: 'How much of that colour the corners get.', ...SHARE }),
    radius: field.number(0.4, { doc: 'Where it begins: 0 in the middle, and 1 at the corners.', ...SHARE }),
    softness: field.number(0.6, { doc: 'How far it takes to reach its full strength.', ...SHARE }),
    includesGui: includesGui(false),
  },
});

export const colorGradeType = defineComponentType({
  ...COMMON,
  name: 'colorGrade',
  label: 'Color grade',
  doc: "Changes the colours of its camera's picture.",
  icon: 'palette',
  fields: {
    brightness: field.number(1, { doc: 'Multiplies every colour.', min: 0, step: 0.01 }),
    contrast: field.number(1, { doc: 'Below 1 colours draw toward grey, and above it away.', min: 0, step: 0.01 }),
    saturation: field.number(1, { doc: '0 is black and white.', min: 0, step: 0.01 }),
    tint: field.color([1, 1, 1, 1], { doc: 'Multiplies each channel.' }),
    lookupTable: field.asset(IMAGE_SUFFIXES, {
      doc: 'A strip of square slices, such as 256 by 16. Red rises across a slice, green down it, and blue from slice to slice.',
    }),
    amount: field.number(1, { doc: 'How much of all this is applied.', ...SHARE }),
    includesGui: includesGui(false),
  },
  validateLinks({ lookupTable }, _read, sizeOf) {
    const size = lookupTable === '' ? undefined : sizeOf(lookupTable);
    if (!size || (size[0] === size[1] ** 2 && size[1] > 1)) return [];
    const message = `${lookupTable} is ${size.join(' by ')}, so it is not used. A lookup table is a strip such as 256 by 16 or 1024 by 32.`;
    return [{ severity: 'warning', field: 'lookupTable', message }];
  },
});

export const crtType = defineComponentType({
  ...COMMON,
  name: 'crt',
  label: 'CRT',
  doc: "Shows its camera's picture as an old television would.",
  icon: 'tv',
  fields: {
    scanlines: field.number(0.4, { doc: 'How dark the gaps between the lines are.', ...SHARE }),
    lines: field.number(0, {
      doc: 'How many there are. 0 is one to a pixel of pixel art, or else 240.',
      integer: true,
      min: 0,
    }),
    curvature: field.number(0.15, { doc: 'How much the glass bulges. The pointer does not follow that.', ...SHARE }),
    mask: field.number(0.15, { doc: 'How much the red, green and blue stripes show.', ...SHARE }),
    fringe: field.number(0.2, { doc: 'How far red and blue slip apart.', ...SHARE }),
    includesGui: includesGui(true),
  },
});

export const screenMaterialType = defineComponentType({
  ...COMMON,
  name: 'screenMaterial',
  label: 'Screen material',
  doc: "Draws its camera's picture through a material of your own, which gets it as its image.",
  icon: 'wand-sparkles',
  fields: { ...MATERIAL_FIELDS, includesGui: includesGui(false) },
  validateLinks: checkConstants,
});

export const schema: FeatureSchema = {
  name: 'screen-effects',
  components: [bloomType, vignetteType, colorGradeType, crtType, screenMaterialType],
};
