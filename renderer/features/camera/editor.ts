import { cameraType } from '@diorama/engine/features/camera/schema';
import type { FeatureEditor } from '../feature-editor';
import { alignAction } from './align';
import { CameraInset } from './CameraInset';
import { CameraSection } from './CameraSection';
import { DirectorPanel } from './DirectorPanel';
import { followGizmo } from './follow-gizmo';
import { frustumGizmo } from './frustum-gizmo';

export const featureEditor: FeatureEditor = {
  gizmos: [frustumGizmo, followGizmo],
  sections: { [cameraType.name]: CameraSection },
  panels: [
    {
      id: 'director',
      title: 'Director',
      icon: 'clapperboard',
      component: DirectorPanel,
      near: 'properties',
      isForPlay: true,
    },
  ],
  actions: [alignAction],
  viewportLayers: [CameraInset],
};
