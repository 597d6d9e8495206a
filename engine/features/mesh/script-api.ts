import { constantFunctions, resourceProperty, solidProperty } from '../../assets/material/properties';
import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'mesh',
  modules: [
    {
      name: 'mesh',
      doc: 'Meshes. Their buffer is the property "vertices", which resource.set_buffer takes; "texture0" is their picture.',
      functions: constantFunctions('mesh'),
    },
  ],
  properties: {
    mesh: (target, name) => (name === 'vertices' ? resourceProperty(target, name) : solidProperty(target, name)),
  },
};
