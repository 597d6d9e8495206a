import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { touchingGroupField } from '../physics/api';

const fields = {
  color: field.color([1, 1, 1, 1], { doc: 'What covers the sprites at first.' }),
  seconds: field.number(0.15, { doc: 'How long that takes to fade.', above: 0, step: 0.01, unit: 's' }),
  when: field.choice('touched', ['touched', 'message'], {
    doc: 'When it flashes: as something begins to touch its object\'s body, or only on the message "flash".',
  }),
  group: touchingGroupField,
};

export type HitFlashData = DataOf<typeof fields>;

export const hitFlashType = defineComponentType({
  name: 'hitFlash',
  label: 'Hit flash',
  doc: 'Flashes the sprites of its object, and of all beneath it.',
  icon: 'zap',
  category: 'Effects',
  fields,
});

export const schema: FeatureSchema = { name: 'hit-flash', components: [hitFlashType] };
