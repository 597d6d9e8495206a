import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: { 'mesh.set_constant': { value: 'ConstantInput' } },
};
