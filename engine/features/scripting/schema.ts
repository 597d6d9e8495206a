import type { FeatureSchema } from '../../document/schema';

/** What every language shares. A language lists it under `requires`, and comes after it in the catalog. */
export const schema: FeatureSchema = { name: 'scripting', components: [] };
