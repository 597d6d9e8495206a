import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'rive.*': { options: 'PlayOptions' },
    'rive.play_anim': { callback: "Completion<'rive_animation_done'>" },
    'rive.play_state_machine': { callback: "Completion<'rive_event_trigger'>" },
    'rive.set_state_machine_input': { value: 'number | boolean' },
    'rive.get_state_machine_input': { returns: 'number | boolean' },
  },
  messages: { rive_event_trigger: '[property: string]: string | number | boolean' },
};
