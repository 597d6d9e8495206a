import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import { KEY_FIELDS } from '../../assets/text/keys';
import { STYLE_FILE_FIELDS, TEXT_FIELDS, TEXT_SETTINGS, TEXT_STYLE_SUFFIX } from '../../assets/text/style';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const { text, markup, font, fontSize, bold, lineBreak, lineHeight, leading, tracking, ...effects } = TEXT_FIELDS;

const fields = {
  ...{ text, ...KEY_FIELDS, markup, font, fontSize, bold },
  color: field.color([1, 1, 1, 1], {
    doc: 'The colour of the letters. Its alpha also fades the outline and the shadow.',
  }),
  size: field.vec2([0, 0], {
    doc: 'The box that the text is wrapped and aligned in. A side of 0 follows the text.',
    section: 'Layout',
    axes: ['w', 'h'],
    min: 0,
  }),
  lineBreak,
  align: field.choice('center', ['left', 'center', 'right'], {
    doc: 'The horizontal alignment of each line in the box.',
  }),
  verticalAlign: field.choice('middle', ['top', 'middle', 'bottom'], {
    doc: 'The vertical alignment of the text in the box.',
  }),
  ...{ lineHeight, leading, tracking, cutsWords: effects.cutsWords, unicodeLayout: effects.unicodeLayout },
  pivot: field.vec2([0.5, 0.5], {
    doc: 'The point that sits on the position: 0, 0 is the bottom left and 1, 1 the top right.',
    step: 0.01,
  }),
  visibleCharacters: effects.visibleCharacters,
  revealSpeed: effects.revealSpeed,
  outline: { ...effects.outline, section: 'Effects' },
  outlineWidth: effects.outlineWidth,
  shadow: effects.shadow,
  shadowOffset: effects.shadowOffset,
  shadowBlur: effects.shadowBlur,
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  ...MATERIAL_FIELDS,
};

export type LabelData = DataOf<typeof fields>;

export const labelType = defineComponentType({
  name: 'label',
  label: 'Label',
  doc: 'Shows text in the world.',
  icon: 'type',
  category: 'Visuals',
  isTracked: true,
  hasTransform: true,
  isScalableByScripts: true,
  fields,
  valuesWhenAdded: { unicodeLayout: true },
  validateLinks: checkConstants,
});

export const schema: FeatureSchema = {
  name: 'label',
  bundledWithDynamicGames: true,
  components: [labelType],
  settings: TEXT_SETTINGS,
  files: [
    { suffix: TEXT_STYLE_SUFFIX, label: 'Text style', icon: 'case-sensitive', fields: STYLE_FILE_FIELDS, template: {} },
  ],
};
