import type { FeatureSchema } from '../../document/model/feature-schema';
import { THEME_FILE_TYPE, THEME_SETTINGS } from './theme-format';
import { pageType, WIDGET_TYPES } from './types';

export const schema: FeatureSchema = {
  name: 'widgets',
  components: [...WIDGET_TYPES, pageType],
  files: [THEME_FILE_TYPE],
  settings: THEME_SETTINGS,
  switch: 'guiTheme',
  requires: ['gui', 'gui-layout', 'store', 'typesetting'],
  previews: true,
};
