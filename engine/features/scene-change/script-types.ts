import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'scene.change': {
      path: 'Named<ScenePath>',
      options: '{ fade?: number; color?: Vec4Like; traveller?: string; entrance?: string }',
    },
  },
};
