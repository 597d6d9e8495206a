import type { FeatureSchema } from '../../../document/schema/schema';

/** Tweens have no component: a feature that starts them lists this one under `requires`. */
export const schema: FeatureSchema = { name: 'tween', light: true, components: [] };
