import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'sound.play': {
      options:
        'Options<{ delay: number; gain: number; pan: number; speed: number; start_time: number; fade_in: number }>',
      complete: "Completion<'sound_done' | 'sound_stopped'>",
    },
    'sound.stop': { options: 'Options<{ play_id: number; fade_out: number }>' },
    'sound.get_groups': { returns: 'string[]' },
  },
};
