import { joinFieldPath } from '../../base/field-path';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { EMITTER_FIELDS } from './descriptor';
import { presetValues } from './presets';
import { emitterFindings } from './validation';

export const PARTICLES_SUFFIX = '.particles.json';

const fields = {
  autoplay: field.boolean(true, { doc: 'Plays as soon as the component exists, with no script.' }),
  layer: field.number(0, { doc: 'Among particles, a higher layer draws on top whatever its z.', integer: true }),
  zOffset: field.number(0, { doc: 'Added to its z, for the order within a layer.', label: 'Z offset', step: 0.1 }),
  seed: field.number(0, { doc: 'Fixes the pattern. With 0, each play draws a new one.', integer: true, min: 0 }),
  lingers: field.boolean(false, {
    doc: 'Lets its particles finish when it is played again, or its object is deleted.',
  }),
  emitterNames: field.list(field.string('emitter', { doc: 'What scripts call the emitter, in place of its number.' }), {
    doc: 'Names by which scripts can refer to the emitters, in their order.',
    itemLabel: 'Name',
    inFile: true,
    shownWhen: ({ emitterNames }) => String(emitterNames) !== '',
  }),
  emitters: field.list(field.record(EMITTER_FIELDS, { doc: 'One stream or burst of particles.' }), {
    doc: 'Each emitter sends out one kind of particle. They play together, and later ones draw on top.',
    itemLabel: 'Emitter',
    inFile: true,
  }),
};

export type ParticleFxData = DataOf<typeof fields>;

export const particleFxType = defineComponentType({
  name: 'particleFx',
  label: 'Particle FX',
  doc: 'Plays a particle effect, such as smoke, sparks or rain.',
  icon: 'sparkles',
  category: 'Visuals',
  hasTransform: true,
  fields,
  file: { suffix: PARTICLES_SUFFIX, template: { emitters: [presetValues('default')] } },
  // What lingers gets an object of its own.
  spawns: ({ lingers }) => (lingers ? { prototype: '', isDynamic: true } : undefined),
  validate: ({ emitters }) => emitters.flatMap((desc, i) => emitterFindings(desc, joinFieldPath('emitters', i))),
});

export const schema: FeatureSchema = {
  name: 'particles',
  bundledWithDynamicGames: true,
  carriedWhenNamed: ['particlefx', 'Particles'],
  previews: true,
  components: [particleFxType],
};
