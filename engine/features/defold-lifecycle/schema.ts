import type { FeatureSchema } from '../../document/model/feature-schema';

export const schema: FeatureSchema = {
  name: 'defold-lifecycle',
  label: "Defold's order of events",
  components: [],
  isNeededBy: ({ defoldRules }) => defoldRules === true,
};
