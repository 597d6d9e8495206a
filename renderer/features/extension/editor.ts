import { playModeOf } from '../../game/play-mode';
import type { FeatureEditor } from '../feature-editor';
import { NameWidget, PreviewOffer, RiveSection, SpineRuntimeWidget, SpineSection } from './ExtensionParts';
import { allowPreviews, preparePreview } from './previewer';

const COLOR = '#f59ad0';

export const featureEditor: FeatureEditor = {
  gizmos: [
    { type: 'rive', marker: { icon: 'M3 19C3 9 9 5 21 5M3 19v2M21 5V3', color: COLOR } },
    {
      type: 'spine',
      marker: { icon: 'M12 3a2 2 0 1 0 0 4 2 2 0 1 0 0-4M5 10l7 2 7-2M12 12v3l-4 6M12 15l4 6', color: COLOR },
    },
  ],
  sections: { rive: RiveSection, spine: SpineSection },
  widgets: { extensionName: NameWidget, spineRuntime: SpineRuntimeWidget },
  viewportLayers: [PreviewOffer],
  preparePreview,
  watch: (editor) => playModeOf(editor).play.store.subscribe(({ mode }) => mode !== 'stopped' && allowPreviews(editor)),
};
