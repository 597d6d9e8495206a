import type { Authoring } from '../../../document/model/feature-schema';
import { ACTION_NAMES } from './action-names';
import { schema } from './schema';

export const authoring: Authoring = { files: schema.files?.map((type) => ({ ...type, names: [ACTION_NAMES] })) };
