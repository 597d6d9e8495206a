import type { FeatureSchema } from '../../document/model/feature-schema';

/** Its settings are among the core's, since the player, the camera and text all go by them. */
export const schema: FeatureSchema = { name: 'pixel-art', components: [] };
