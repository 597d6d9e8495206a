import { BINDINGS_SUFFIX } from '@diorama/engine/scripting/stdlib/input/schema';
import type { FeatureEditor } from '../feature-editor';
import { ActionOrNoneWidget, ActionWidget } from './ActionWidget';
import { BindingsView } from './BindingsView';
import { TriggerWidget } from './TriggerWidget';

export const featureEditor: FeatureEditor = {
  widgets: { inputAction: ActionWidget, inputActionOrNone: ActionOrNoneWidget, trigger: TriggerWidget },
  documents: { [BINDINGS_SUFFIX]: BindingsView },
};
