import type { FeatureEditor } from '../feature-editor';
import { TriggerWidget } from './TriggerWidget';

export const featureEditor: FeatureEditor = { widgets: { trigger: TriggerWidget } };
