import { type DataOf, field } from '../../document/fields';
import { FONT_SUFFIXES } from '../../document/paths';
import { defineComponentType, type FeatureSchema } from '../../document/schema';
import { checkConstants, MATERIAL_FIELDS } from '../material/component';

const fields = {
  text: field.string('Label', { doc: 'What it says. It may have several lines.', multiline: true }),
  font: field.asset(FONT_SUFFIXES, { doc: 'A font file. Without one, the text is in Inter.' }),
  fontSize: field.number(32, { doc: 'The height of the letters, in world units.', above: 0, max: 2048 }),
  bold: field.boolean(false, { doc: 'Heavier strokes.' }),
  color: field.color([1, 1, 1, 1], { doc: 'The colour of the letters.' }),
  align: field.choice('center', ['left', 'center', 'right'], { doc: 'How lines of different lengths line up.' }),
  lineHeight: field.number(1.25, { doc: 'The distance between lines, in font sizes.', above: 0, step: 0.01 }),
  pivot: field.vec2([0.5, 0.5], {
    doc: 'The point that sits on the position: 0, 0 is the bottom left and 1, 1 the top right.',
    step: 0.01,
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
  hasTransform: true,
  fields,
  validateLinks: checkConstants,
});

export const schema: FeatureSchema = { name: 'label', light: true, components: [labelType] };
