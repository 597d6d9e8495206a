import type { FeatureSchema } from '../../document/model/feature-schema';
import { checkGui } from './scene-check';
import { guiType, NODE_TYPES, settingsType, variantType } from './types';

export const schema: FeatureSchema = {
  name: 'gui',
  label: 'GUI',
  components: [guiType, ...Object.values(NODE_TYPES), variantType, settingsType],
  // For the default font.
  requires: ['label'],
  checkScene: checkGui,
};
