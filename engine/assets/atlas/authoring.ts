import type { Authoring } from '../../document/model/feature-schema';
import { CLIP_NAMES, FRAME_NAMES } from './names';
import { schema } from './schema';
import { ATLAS_SHEETS, hasEarlierGrids } from './sheet-rules';

export const authoring: Authoring = {
  files: schema.files?.map((type) => ({
    ...type,
    names: [FRAME_NAMES, CLIP_NAMES],
    sheets: ATLAS_SHEETS,
    formats: { newest: 2, neededBy: (values) => (hasEarlierGrids(values) ? 2 : 1) },
  })),
};
