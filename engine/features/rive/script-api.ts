import type { ScriptApi } from '../../scripting/api/api';
import { extensionApi } from '../extension/api';

const AT = { x: 'number', y: 'number' } as const;

export const scriptApi: ScriptApi = {
  ...extensionApi('rive', 'rive', 'Rive artboards. Their fields are properties, as is "cursor", from 0 to 1.', {
    play_anim: [
      'Plays a timeline. One that plays once ends by calling callback(self, message_id, message, sender), or else by posting rive_animation_done. The options are blend_duration, offset and playback_rate.',
      { anim_id: 'hash', playback: 'number', options: 'table?', callback: 'callback?' },
    ],
    play_state_machine: [
      'Starts a state machine. Its events go to the callback, or else are posted. The option is playback_rate.',
      { state_machine_id: 'hash', options: 'table?', callback: 'callback?' },
    ],
    cancel: ['Stops it where it is.', {}],
    set_state_machine_input: [
      'Sets a number or a boolean, or with true fires a trigger.',
      { name: 'hash', value: 'any', nested_artboard: 'string?' },
    ],
    get_state_machine_input: ['Reads a number or a boolean.', { name: 'hash', nested_artboard: 'string?' }, 'any'],
    set_text_run: ['Changes a run of text.', { name: 'hash', text: 'string', nested_artboard: 'string?' }],
    get_text_run: ['Reads a run of text.', { name: 'hash', nested_artboard: 'string?' }, 'string'],
    pointer_down: ['Tells the state machine of a press at a point of the world.', AT],
    pointer_move: ['Tells it where in the world the pointer is.', AT],
    pointer_up: ['Tells it of a release.', AT],
  }),
  messages: {
    rive_animation_done: {
      doc: 'A Rive timeline that plays once has ended.',
      fields: { animation_id: 'hash', playback: 'number' },
    },
    rive_event_trigger: {
      doc: "A Rive state machine has reported an event, with the event's own properties too.",
      fields: { name: 'string' },
    },
  },
};
