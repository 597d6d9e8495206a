import { FONT_SUFFIXES } from '@diorama/engine/base/paths';
import { type LabelData, labelType } from '@diorama/engine/features/label/schema';
import { sizeHandles } from '../../viewport/box-handles';
import type { Gizmo } from '../../viewport/gizmo';
import type { FeatureEditor } from '../feature-editor';
import { FontPreview } from './FontPreview';
import { supplyFontMetrics, watchFonts } from './font-metrics';

const boxGizmo: Gizmo<LabelData> = {
  type: labelType.name,
  handles(subject) {
    const { size, pivot } = subject.component.data;
    // With no height, the handles lie on one line and set only the width.
    return size[0] > 0 ? sizeHandles(subject, size, pivot).slice(0, size[1] > 0 ? 4 : 2) : [];
  },
};

export const featureEditor: FeatureEditor = {
  gizmos: [boxGizmo],
  filePreviews: Object.fromEntries(FONT_SUFFIXES.map((suffix) => [suffix, FontPreview])),
  watch: watchFonts,
  preparePreview: supplyFontMetrics,
};
