import { IMAGE_SUFFIXES } from '../../base/paths';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const fields = {
  emitting: field.boolean(true, { doc: 'While this is off it adds nothing, and what it has left fades out.' }),
  lifetime: field.number(0.4, { doc: 'How long each part of it lasts.', above: 0, max: 60, step: 0.01, unit: 's' }),
  width: field.number(24, { doc: 'The width at its head, where its object is.', min: 0, pixelStep: 1 }),
  endWidth: field.number(0, { doc: 'The width at its tail.', min: 0 }),
  color: field.color([1, 1, 1, 1], { doc: 'The colour at its head, where its object is.' }),
  endColor: field.color([1, 1, 1, 0], { doc: 'The colour at its tail.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'Stretched along it, with its right side at the object.' }),
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  maxStep: field.number(300, {
    doc: 'A longer move in one step counts as a jump, and leaves a gap.',
    above: 0,
    pixelStep: 1,
  }),
};

export type TrailData = DataOf<typeof fields>;

export const trailType = defineComponentType({
  name: 'trail',
  label: 'Trail',
  doc: 'Leaves a fading ribbon where its object has been.',
  icon: 'wind',
  category: 'Effects',
  hasTransform: true,
  fields,
});

export const schema: FeatureSchema = { name: 'trail', components: [trailType] };
