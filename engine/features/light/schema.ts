import type { JsonObject } from '../../base/json';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const hasRange = ({ lightType }: JsonObject): boolean => lightType === 'point' || lightType === 'spot';
const CONE = { min: 0, max: 180, unit: '°', shownWhen: ({ lightType }: JsonObject): boolean => lightType === 'spot' };

const fields = {
  lightType: field.choice('point', ['ambient', 'directional', 'point', 'spot'], {
    doc: 'Ambient light is everywhere. Directional and spot lights shine along their own -z.',
    label: 'Type',
  }),
  color: field.color([1, 1, 1, 1], { doc: 'The colour of the light. Its alpha is not used.' }),
  intensity: field.number(1, { doc: 'Multiplies the colour.', min: 0, step: 0.02 }),
  range: field.number(300, {
    pixelStep: 1,
    doc: "The distance at which the light has faded to nothing. The smallest of the object's scale factors multiplies it.",
    min: 0,
    shownWhen: hasRange,
  }),
  innerConeAngle: field.number(30, {
    doc: 'The full width of the cone that gets all of the light.',
    label: 'Inner cone',
    ...CONE,
  }),
  outerConeAngle: field.number(60, {
    doc: 'The full width of the cone outside which there is none.',
    label: 'Outer cone',
    ...CONE,
  }),
};

export type LightData = DataOf<typeof fields>;

export const lightType = defineComponentType({
  name: 'light',
  label: 'Light',
  doc: 'Lights models, and whatever has the lit material.',
  icon: 'lightbulb',
  category: 'Visuals',
  isTracked: true,
  hasTransform: true,
  fields,
  validate({ lightType: kind, innerConeAngle, outerConeAngle }) {
    if (kind !== 'spot' || innerConeAngle <= outerConeAngle) return [];
    const message = 'The inner cone is wider than the outer one, so the light has a hard edge at the outer.';
    const quickFix = { label: 'Narrow the inner cone', set: [{ field: 'innerConeAngle', value: outerConeAngle }] };
    return [{ severity: 'warning', field: 'innerConeAngle', message, quickFix }];
  },
});

export const schema: FeatureSchema = { name: 'light', components: [lightType] };
