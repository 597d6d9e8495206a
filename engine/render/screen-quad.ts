import { FULL_SCREEN } from '../world/view';
import type { Lens, RenderCommand } from './commands';
import type { Geometry, Material, Texture } from './drawing';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const CLIP_SPACE: Lens = { view: IDENTITY, projection: IDENTITY };

/** It covers clip space, and has the attributes of any other quad. */
const SCREEN_QUAD: Geometry = {
  indices: 1,
  attributes: {
    position: { size: 3, values: Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0), version: 0 },
    texcoord: { size: 2, values: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0), version: 0 },
    color: { size: 4, values: new Float32Array(16).fill(1), version: 0 },
  },
};

/** Covers the screen with a material. Spread it to give it a target, a viewport or a style. */
export function screenQuadCommand(material: Material, texture: Texture): Extract<RenderCommand, { op: 'mesh' }> {
  const mesh = { geometry: SCREEN_QUAD, material, texture, blend: 'alpha', uniforms: {} } as const;
  return { op: 'mesh', mesh, lens: CLIP_SPACE, viewport: FULL_SCREEN };
}
