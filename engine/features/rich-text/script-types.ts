import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: { 'markup.format': { values: 'TextValues' }, 'markup.image': { path: 'Named<FilePath>' } },
};
