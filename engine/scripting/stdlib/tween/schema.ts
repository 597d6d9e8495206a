import type { FeatureSchema } from '../../../document/model/feature-schema';

/** Tweens have no component: a feature that starts them lists this one under `requires`. */
export const schema: FeatureSchema = { name: 'tween', bundledWithDynamicGames: true, components: [] };
