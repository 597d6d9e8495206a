import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'sprite.play_flipbook': {
      id: 'Named<AnimationName>',
      complete: "Completion<'animation_done'>",
      options: 'Options<{ offset: number; playback_rate: number }>',
    },
    'sprite.flash': { options: '{ color?: Vec4Like; seconds?: number }' },
    'sprite.set_constant': { value: 'ConstantInput' },
  },
  messages: { play_animation: 'id: AnimationName | (string & {}); offset?: number; playback_rate?: number' },
  properties: { cursor: 'number', frame: 'number', frame_count: 'number', frameCount: 'number' },
};
