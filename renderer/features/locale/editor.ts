import { STRING_TABLE_SUFFIX } from '@diorama/engine/features/locale/schema';
import type { FeatureEditor } from '../feature-editor';
import { KeyWidget } from './KeyWidget';
import { LanguageButton } from './LanguageButton';
import { supplyStrings, watchLanguage } from './preview';
import { TableView } from './TableView';

export const featureEditor: FeatureEditor = {
  widgets: { textKey: KeyWidget },
  documents: { [STRING_TABLE_SUFFIX]: TableView },
  toolbarItems: [LanguageButton],
  watch: watchLanguage,
  preparePreview: supplyStrings,
};
