import type { FeatureSchema } from '../../../document/model/feature-schema';

export const schema: FeatureSchema = {
  name: 'lua51',
  label: "Defold's Lua",
  components: [],
  isNeededBy: ({ defoldRules }) => defoldRules === true,
};
