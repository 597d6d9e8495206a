import type { FeatureEditor } from '../feature-editor';
import { colliderGizmo } from './collider-gizmo';

export const featureEditor: FeatureEditor = { gizmos: [colliderGizmo] };
