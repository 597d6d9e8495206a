import type { FeatureSchema } from '../../document/schema';

/** The decoders behind `image.load`, which only a game that calls it carries. */
export const schema: FeatureSchema = { name: 'image', components: [] };
