import { FONT_SUFFIXES } from '@diorama/engine/document/paths';
import type { FeatureEditor } from '../feature-editor';
import { FontPreview } from './FontPreview';

export const featureEditor: FeatureEditor = {
  filePreviews: Object.fromEntries(FONT_SUFFIXES.map((suffix) => [suffix, FontPreview])),
};
