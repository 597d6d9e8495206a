import { constants, type ScriptModule } from '../../scripting/api/api';
import { BLEND_FACTORS, COMPARISONS, FACES, STENCIL_OPERATIONS, SWITCHES } from '../../world/gpu-states';

export const FILTERS = ['linear', 'nearest'] as const;
export const BUFFERS = ['color', 'depth', 'stencil'] as const;
export const FORMATS = ['rgb', 'rgba', 'depth', 'stencil'] as const;

/** Each value is its own name in lower case. */
const family = (prefix: string, names: readonly string[], doc: string): ScriptModule['constants'] =>
  constants(doc, Object.fromEntries(names.map((name) => [prefix + name.toUpperCase(), name])));

/** Under their names in `graphics`, or under the older ones in `render`. */
export function graphicsConstants(isOlder: boolean): ScriptModule['constants'] {
  const texture = isOlder ? '' : 'TEXTURE_';
  const buffer = isOlder ? 'BUFFER_' : 'BUFFER_TYPE_';
  return {
    ...family('STATE_', SWITCHES, 'A state for render.enable_state.'),
    ...family(isOlder ? 'BLEND_' : 'BLEND_FACTOR_', BLEND_FACTORS, 'A factor for render.set_blend_func.'),
    ...family('COMPARE_FUNC_', COMPARISONS, 'A test of depth or stencil.'),
    ...family('STENCIL_OP_', STENCIL_OPERATIONS, 'An operation for render.set_stencil_op.'),
    ...family(isOlder ? 'FACE_' : 'FACE_TYPE_', FACES, 'A face for render.set_cull_face.'),
    ...family(`${texture}FILTER_`, FILTERS, 'How a render target is read.'),
    ...family(`${texture}FORMAT_`, FORMATS, 'What a buffer of a render target holds.'),
    ...family(`${texture}WRAP_`, ['clamp_to_edge'], 'The edges of a render target go on for ever.'),
    ...constants('A buffer of the screen or of a render target.', {
      ...(isOlder && { BUFFER_COLOR_BIT: 'color' }),
      [`${buffer}COLOR0_BIT`]: 'color',
      [`${buffer}DEPTH_BIT`]: 'depth',
      [`${buffer}STENCIL_BIT`]: 'stencil',
    }),
  };
}
