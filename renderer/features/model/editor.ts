import { MODEL_SUFFIXES, modelType } from '@diorama/engine/features/model/schema';
import type { FeatureEditor } from '../feature-editor';
import { AnimationWidget, ModelPreview, ModelSection, SurfaceWidget } from './ModelSections';

export const featureEditor: FeatureEditor = {
  gizmos: [
    { type: modelType.name, marker: { icon: 'M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10', color: '#8fd0ff' } },
  ],
  sections: { [modelType.name]: ModelSection },
  widgets: { modelAnimation: AnimationWidget, modelSurface: SurfaceWidget },
  filePreviews: Object.fromEntries(MODEL_SUFFIXES.map((suffix) => [suffix, ModelPreview])),
};
