import { BINDINGS_SUFFIX } from '@diorama/engine/features/input/schema';
import type { FeatureEditor } from '../feature-editor';
import { BindingsView } from './BindingsView';
import { TriggerWidget } from './TriggerWidget';

export const featureEditor: FeatureEditor = {
  widgets: { trigger: TriggerWidget },
  documents: { [BINDINGS_SUFFIX]: BindingsView },
};
