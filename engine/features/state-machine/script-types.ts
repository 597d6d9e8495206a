import type { ScriptTypes } from '../../document/model/script-types';
import { namesDefinedIn } from '../../scripting/api/project-names';
import { PARAMETER_NAMES, STATE_NAMES } from './fields';

export const scriptTypes: ScriptTypes = {
  functions: {
    'statemachine.*': {
      parameter: 'Named<ParameterName>',
      state: 'Named<StateName>',
      value: 'number | boolean | Vec3Like',
    },
    'statemachine.get': [
      '<Value extends number | boolean = number | boolean>(url: Address, parameter: ParameterName | (string & {})): Value',
    ],
    'statemachine.get_state': { returns: 'StateName' },
  },
  names: {
    StateName: (project) => namesDefinedIn(project, STATE_NAMES),
    ParameterName: (project) => namesDefinedIn(project, PARAMETER_NAMES),
  },
};
