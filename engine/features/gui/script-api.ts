import type { ScriptApi } from '../../scripting/api';
import { guiProperty } from './api/component';
import { RESOURCE_FUNCTIONS } from './api/resources';
import { TREE_FUNCTIONS } from './api/tree';
import { GUI_CONSTANTS, VALUE_FUNCTIONS } from './api/values';

export const scriptApi: ScriptApi = {
  feature: 'gui',
  modules: [
    {
      name: 'gui',
      doc: 'The nodes of a GUI, for the scripts in its file. A node is a number that stands for it.',
      functions: { ...TREE_FUNCTIONS, ...VALUE_FUNCTIONS, ...RESOURCE_FUNCTIONS },
      constants: GUI_CONSTANTS,
    },
  ],
  properties: { gui: guiProperty },
  messages: {
    layout_changed: {
      doc: "Tells a GUI's scripts that it has switched to another layout.",
      fields: { id: 'hash', previous_id: 'hash' },
    },
  },
};
