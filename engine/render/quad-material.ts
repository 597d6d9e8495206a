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
