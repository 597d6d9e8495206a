import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'tilemap.set_constant': { value: 'ConstantInput' },
    'tilemap.get_tile_info': { returns: '{ index: number; h_flip: boolean; v_flip: boolean; rotate_90: boolean }' },
    'tilemap.get_tile_properties': { returns: '{ group: string; terrain: string; [name: string]: Loose }' },
    'tilemap.get_tiles': { returns: 'Record<number, Record<number, number>>' },
    'tilemap.set_tile': { transform: 'number | boolean?' },
  },
  fields: { rows: 'string[]' },
};
