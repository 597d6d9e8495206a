import type { FeatureSchema } from '../../document/model/feature-schema';

/** Lets the player change which inputs give which actions. */
export const schema: FeatureSchema = {
  name: 'rebinding',
  components: [],
  carriedWhenNamed: ['rebind'],
  requires: ['input'],
};
