import type { FeatureEditor } from '../feature-editor';
import { spatialGizmo } from './spatial-gizmo';

export const featureEditor: FeatureEditor = { gizmos: [spatialGizmo] };
