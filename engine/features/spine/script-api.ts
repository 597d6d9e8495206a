import { constantFunctions } from '../../assets/material/properties';
import type { ScriptApi } from '../../scripting/api/api';
import { extensionApi } from '../extension/api';

const DOC = 'Spine skeletons. Their fields are properties, as is "cursor", from 0 to 1.';

const api = extensionApi('spine', 'spine', DOC, {
  play_anim: [
    'Plays an animation. Its events and its end go to callback(self, message_id, message, sender), or else are posted. The options are blend_duration, offset, playback_rate and track, from 1.',
    { anim_id: 'hash', playback: 'number', options: 'table?', callback: 'callback?' },
  ],
  cancel: ['Stops every track where it is, or the one that the option track names.', { options: 'table?' }],
  get_go: ['The id of an object that follows a bone, to make other objects children of.', { bone_id: 'hash' }, 'hash'],
  set_skin: ['Changes the skin. With none, it is the default one.', { skin: 'hash?' }],
  set_attachment: [
    'Shows an attachment in a slot, whatever the animation does. With none, the slot is empty.',
    { slot: 'hash', attachment: 'hash?' },
  ],
  set_ik_target_position: [
    'Aims an IK constraint at a point of the world.',
    { ik_constraint_id: 'hash', position: 'vector3' },
  ],
  set_ik_target: [
    'Aims an IK constraint at an object, wherever that goes.',
    { ik_constraint_id: 'hash', target: 'url' },
  ],
  reset_ik_target: ['Gives an IK constraint back to the animation.', { ik_constraint_id: 'hash' }],
});

export const scriptApi: ScriptApi = {
  ...api,
  modules: [...api.modules, { name: 'spine', doc: DOC, functions: constantFunctions('spine') }],
  messages: {
    spine_animation_done: {
      doc: 'A Spine animation that plays once has ended.',
      fields: { animation_id: 'hash', playback: 'number', track: 'number' },
    },
    spine_event: {
      doc: 'A Spine animation has passed one of its events.',
      fields: {
        event_id: 'hash',
        animation_id: 'hash',
        t: 'number',
        integer: 'number',
        float: 'number',
        string: 'hash',
        track: 'number',
      },
    },
  },
};
