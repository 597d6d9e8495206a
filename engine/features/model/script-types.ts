import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export interface Bounds3 { min: Vec3; max: Vec3 }`,
  functions: {
    'model.play_anim': { options: 'PlayOptions', complete: "Completion<'model_animation_done'>" },
    'model.get_aabb': { returns: 'Bounds3' },
    'model.get_mesh_aabb': { returns: 'Record<string, Bounds3>' },
    'model.get_blend_weights': { returns: 'number[]' },
    'model.set_blend_weights': { weights: 'readonly number[]' },
    'model.set_constant': { value: 'ConstantInput' },
  },
};
