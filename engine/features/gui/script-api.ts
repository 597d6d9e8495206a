import type { ScriptApi } from '../../scripting/api/api';
import { guiProperty } from './script-api/component';
import { RESOURCE_FUNCTIONS } from './script-api/resources';
import { TREE_FUNCTIONS } from './script-api/tree';
import { GUI_CONSTANTS, VALUE_FUNCTIONS } from './script-api/values';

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
