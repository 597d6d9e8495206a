import type { FeatureEditor } from '../feature-editor';
import { agentGizmo, areaGizmo, costGizmo } from './gizmos';

export const featureEditor: FeatureEditor = { gizmos: [areaGizmo, costGizmo, agentGizmo] };
