import type { FeatureEditor } from '../feature-editor';
import { followProjectTools, NEW_TOOL } from './tool-actions';

export const featureEditor: FeatureEditor = { actions: [NEW_TOOL], watch: followProjectTools };
