import type { FeatureSchema } from '../../document/model/feature-schema';

export const STRING_TABLE_SUFFIX = '.strings.csv';

/** Its file type is in `authoring.ts`, since a game carries tables already parsed. */
export const schema: FeatureSchema = {
  name: 'locale',
  label: 'Languages',
  carriedWhenNamed: ['locale'],
  components: [],
  previews: true,
};
