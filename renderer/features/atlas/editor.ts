import { ATLAS_SUFFIX } from '@diorama/engine/assets/atlas/format';
import type { FeatureEditor } from '../feature-editor';
import { AtlasView } from './AtlasView';
import { ClipWidget, FrameWidget } from './NameWidgets';

export const featureEditor: FeatureEditor = {
  widgets: { atlasClip: ClipWidget, atlasFrame: FrameWidget },
  documents: { [ATLAS_SUFFIX]: AtlasView },
};
