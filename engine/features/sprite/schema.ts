import { type DataOf, field } from '../../document/fields';
import { IMAGE_SUFFIXES } from '../../document/paths';
import { defineComponentType, type FeatureSchema } from '../../document/schema';

const fields = {
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The picture. Without one the sprite is a plain rectangle in its tint.' }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies the colours of the picture.' }),
  size: field.vec2([0, 0], {
    doc: 'In world units. A side of 0 follows the picture, keeping its proportions.',
    axes: ['w', 'h'],
    min: 0,
  }),
  pivot: field.vec2([0.5, 0.5], {
    doc: 'The point that sits on the position: 0, 0 is the bottom left and 1, 1 the top right.',
    step: 0.01,
  }),
  flipX: field.boolean(false, { doc: 'Mirrors the picture from left to right, in place.', label: 'Flip X' }),
  flipY: field.boolean(false, { doc: 'Mirrors the picture from top to bottom, in place.', label: 'Flip Y' }),
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How it mixes with what is behind.',
  }),
};

export type SpriteData = DataOf<typeof fields>;

export const spriteType = defineComponentType({
  name: 'sprite',
  label: 'Sprite',
  doc: 'Shows a picture.',
  icon: 'image',
  category: 'Visuals',
  hasTransform: true,
  fields,
});

export const schema: FeatureSchema = { name: 'sprite', light: true, components: [spriteType] };
