import type { FeatureSchema } from '../../document/model/feature-schema';

export const DATA_TABLE_SUFFIX = '.table.csv';

/** Its file type is in `authoring.ts`, since a game carries tables already parsed. */
export const schema: FeatureSchema = {
  name: 'tables',
  label: 'Data tables',
  carriedWhenNamed: ['tables'],
  components: [],
};
