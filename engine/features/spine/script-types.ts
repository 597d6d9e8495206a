import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'spine.play_anim': {
      options: 'PlayOptions & { track?: number }',
      callback:
        "(name: 'spine_animation_done' | 'spine_event', message: EngineMessages['spine_animation_done'] & Partial<EngineMessages['spine_event']>, sender: Url) => void",
    },
    'spine.cancel': { options: '{ track?: number }' },
    'spine.set_constant': { value: 'ConstantInput' },
  },
};
