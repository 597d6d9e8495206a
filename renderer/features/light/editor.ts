import type { FeatureEditor } from '../feature-editor';
import { LightSection } from './LightSection';
import { lightGizmo } from './light-gizmo';

export const featureEditor: FeatureEditor = { gizmos: [lightGizmo], sections: { light: LightSection } };
