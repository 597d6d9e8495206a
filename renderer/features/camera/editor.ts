import type { FeatureEditor } from '../feature-editor';
import { frustumGizmo } from './frustum-gizmo';

export const featureEditor: FeatureEditor = { gizmos: [frustumGizmo] };
