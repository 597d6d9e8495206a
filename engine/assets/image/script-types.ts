import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export interface DecodedImage<Pixels> { width: number; height: number; type: string; buffer: Pixels }`,
  functions: {
    'image.*': { options: '{ premultiply_alpha?: boolean; flip_vertically?: boolean } | boolean' },
    'image.load': { returns: 'DecodedImage<Uint8Array> | undefined' },
    'image.load_buffer': { returns: 'DecodedImage<StreamBuffer> | undefined' },
  },
};
