import type { ScriptTypes } from '../../../document/model/script-types';
import { namesDefinedIn } from '../../api/project-names';
import { ACTION_NAMES } from './action-names';
import { actionsIn } from './project-actions';

export const scriptTypes: ScriptTypes = {
  functions: {
    'input.*': { action_id: 'Named<ActionName>' },
    'input.get_device': { returns: "'keyboard' | 'gamepad' | 'touch'" },
  },
  names: { ActionName: (project) => [...actionsIn(project), ...namesDefinedIn(project, ACTION_NAMES)] },
};
