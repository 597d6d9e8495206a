import { PARTICLES_SUFFIX, particleFxType } from '@diorama/engine/features/particles/schema';
import type { FeatureEditor } from '../feature-editor';
import { CurveWidget } from './CurveWidget';
import { EffectFileSection, EffectSection } from './EffectSections';
import { EmissionWidget } from './EmissionWidget';
import { emitterGizmo } from './emitter-gizmo';
import { ColorStopsWidget, GradientWidget } from './GradientWidget';
import { preparePreview } from './held-effects';
import { NumberStopsWidget } from './NumberStopsWidget';
import { Scrubber } from './Scrubber';

export const featureEditor: FeatureEditor = {
  gizmos: [emitterGizmo],
  widgets: {
    emission: EmissionWidget,
    gradient: GradientWidget,
    curve: CurveWidget,
    colorStops: ColorStopsWidget,
    numberStops: NumberStopsWidget,
  },
  sections: { [particleFxType.name]: EffectSection },
  fileSections: { [PARTICLES_SUFFIX]: EffectFileSection },
  viewportLayers: [Scrubber],
  preparePreview,
};
