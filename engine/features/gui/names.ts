import { GUI_SUFFIX, PREFAB_SUFFIX } from '../../base/paths';

export const GUI_TYPE_NAME = 'gui';

/** For the definition of a component type that belongs on a node. Its name must start with `gui`. */
export const IN_GUI = { category: 'GUI', onlyIn: [GUI_SUFFIX, PREFAB_SUFFIX] };
