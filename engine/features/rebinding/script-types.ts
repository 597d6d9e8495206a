import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'rebind.*': { action_id: 'Named<ActionName>' },
    'rebind.get_actions': { returns: 'ActionName[]' },
    'rebind.get_inputs': { returns: 'string[]' },
    'rebind.set': { returns: 'ActionName[]' },
    'rebind.capture': {
      callback: '(input: string | undefined) => void',
      options: '{ device?: string; slot?: number }',
    },
  },
};
