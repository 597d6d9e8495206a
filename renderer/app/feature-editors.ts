import type { FeatureEditor } from '../features/feature-editor';

export const FEATURE_EDITORS: readonly FeatureEditor[] = Object.values(
  import.meta.glob<FeatureEditor>('../features/*/editor.ts', { import: 'featureEditor', eager: true }),
);
