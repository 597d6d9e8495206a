import type { FeatureSchema } from '../../../document/model/feature-schema';

export const schema: FeatureSchema = { name: 'zlib', components: [], carriedWhenNamed: ['zlib'] };
