import type { Authoring } from '../../document/model/feature-schema';

export const authoring: Authoring = { isNeededBy: ({ store }) => Array.isArray(store) && store.length > 0 };
