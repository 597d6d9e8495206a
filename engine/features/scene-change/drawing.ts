import { lerp } from '../../base/math/scalar';
import type { Drawing, Material } from '../../render/drawing';
import { QUAD_VERTEX_SHADER } from '../../render/quad-material';
import { screenQuadCommand } from '../../render/screen-quad';
import { TRANSITION, type Transition } from './change';

const FADE_MATERIAL: Material = {
  key: 'scene fade',
  tags: [],
  uniforms: { cover: [0, 0, 0, 0] },
  vertex: QUAD_VERTEX_SHADER,
  fragment: `
precision highp float;
uniform vec4 cover;
out vec4 fragColor;
void main() {
  fragColor = vec4(cover.rgb * cover.a, cover.a);
}`,
};

export const drawing: Drawing = {
  revise({ state }, commands, { alpha, textures }) {
    const transition = state.resources.get(TRANSITION.name) as Transition | undefined;
    if (!transition?.request) return commands;
    const { request, cover, lastCover } = transition;
    const [red, green, blue, opacity] = request.color;
    const shown = cover === 1 ? 1 : lerp(lastCover, cover, alpha);
    const uniforms = { cover: [red, green, blue, opacity * shown] };
    return [...commands, { ...screenQuadCommand(FADE_MATERIAL, textures.white), style: { uniforms } }];
  },
};
