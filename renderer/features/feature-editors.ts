import type { FeatureEditor } from './feature-editor';

export const FEATURE_EDITORS: readonly FeatureEditor[] = Object.values(
  import.meta.glob<FeatureEditor>('./*/editor.ts', { import: 'featureEditor', eager: true }),
);
