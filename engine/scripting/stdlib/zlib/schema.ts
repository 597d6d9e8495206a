import type { FeatureSchema } from '../../../document/schema/schema';

/** A game carries it when a script names `zlib`. */
export const schema: FeatureSchema = { name: 'zlib', components: [] };
