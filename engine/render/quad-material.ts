import type { Material } from './drawing';

/** What every batched quad gives its vertex shader: a world position, a texture position and a straight colour. */
export const QUAD_VERTEX_SHADER = `
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
in vec3 position;
in vec2 texcoord;
in vec4 color;
out vec2 uv;
out vec4 tint;
void main() {
  uv = texcoord;
  tint = vec4(color.rgb * color.a, color.a);
  gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1.0));
}`;

export const TINTED_FRAGMENT_SHADER = `
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 fragColor;
void main() {
  fragColor = texture(image, uv) * tint;
}`;

/** A tinted texture in the pass of sprites and tile maps. */
export const QUAD_MATERIAL: Material = {
  key: 'quad',
  tags: ['tile'],
  vertex: QUAD_VERTEX_SHADER,
  fragment: TINTED_FRAGMENT_SHADER,
};

/** Texels in a row of the texture of shifts. Each holds those of two quads. */
export const SHIFT_ROW_TEXELS = 2048;

/** Stands in for `QUAD_MATERIAL` in a pass that has shifts. See `QuadBuffer.shifts`. */
export const SHIFTED_QUAD_MATERIAL: Material = {
  ...QUAD_MATERIAL,
  key: 'shifted quad',
  uniforms: { shifts: 0 },
  vertex: QUAD_VERTEX_SHADER.replace(
    'void main() {',
    `uniform highp sampler2D shifts;
void main() {
  int texel = gl_VertexID >> 3;
  vec4 pair = texelFetch(shifts, ivec2(texel & ${SHIFT_ROW_TEXELS - 1}, texel >> ${Math.log2(SHIFT_ROW_TEXELS)}), 0);
  vec3 shift = vec3((gl_VertexID & 4) == 0 ? pair.xy : pair.zw, 0.0);`,
  ).replace('vec4(position, 1.0)', 'vec4(position + shift, 1.0)'),
};
