import { isPreviewing, previewEffects } from '@diorama/engine/features/particles/preview';
import { particleFxType } from '@diorama/engine/features/particles/schema';
import type { FeatureEditor } from '../feature-editor';
import { EmissionWidget } from './EmissionWidget';

export const featureEditor: FeatureEditor = {
  gizmos: [
    {
      type: particleFxType.name,
      marker: { icon: 'M12 3l2.3 6.7L21 12l-6.7 2.3L12 21l-2.3-6.7L3 12l6.7-2.3z', color: '#ffa8dc' },
    },
  ],
  widgets: { emission: EmissionWidget },
  preparePreview({ world }) {
    if (!isPreviewing(world)) previewEffects(world);
  },
};
