import type { FeatureSchema } from '../../document/model/feature-schema';

/** The tables behind the `unicodeLayout` of labels and text nodes. */
export const schema: FeatureSchema = {
  name: 'typesetting',
  label: 'Unicode layout',
  components: [],
  carriedWhenWritten: /unicode_?layout|get_?character_?count/i,
  previews: true,
};
