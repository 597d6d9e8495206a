import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export interface DirectorInfo {
    target?: string; blending: boolean; duration: number; curve: number;
    current_main?: {
      id?: string; entity: Entity; is_active: boolean; x: number; y: number; z: number; rotation: number; projection: number;
      ortho_size: number; fov: number; near: number; far: number; viewport: Vec4; clear_flags: number; priority: number; pixel_perfect: boolean;
    };
  }`,
  functions: {
    'camera.get_cameras': { returns: 'Url[]' },
    'camera.get_world_bounds': { returns: 'Rectangle | undefined' },
    'camera.set_view_target': { options: '{ time?: number; curve?: number }' },
    'camera.shake': { options: 'ShakeOptions' },
    'camera.get_director': { returns: 'DirectorInfo' },
  },
  properties: {
    orthographic_zoom: 'number',
    near_z: 'number',
    far_z: 'number',
    view: 'Matrix4',
    projection: 'Matrix4',
  },
};
