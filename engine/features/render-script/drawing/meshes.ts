import type { Geometry, Material, MeshDraw, Texture } from '../../../render/drawing';
import { TINTED_FRAGMENT_SHADER } from '../../../render/quad-material';
import type { RenderState } from '../state';

const attribute = (size: number, values: number[]): Geometry['attributes'][string] => ({
  size,
  values: new Float32Array(values),
  version: 0,
});

const LINE_MATERIAL: Material = {
  key: 'line',
  tags: [],
  uniforms: { screen: [1, 1] },
  fragment: TINTED_FRAGMENT_SHADER,
  vertex: `
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform vec2 screen;
in vec3 start;
in vec3 finish;
in vec4 color;
out vec2 uv;
out vec4 tint;
void main() {
  vec4 a = projectionMatrix * viewMatrix * vec4(start, 1.0);
  vec4 b = projectionMatrix * viewMatrix * vec4(finish, 1.0);
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * screen + 1e-6);
  int corner = gl_VertexID % 4;
  gl_Position = corner == 1 || corner == 2 ? b : a;
  gl_Position.xy += vec2(-along.y, along.x) / screen * gl_Position.w * (corner < 2 ? -1.0 : 1.0);
  uv = vec2(0.5);
  tint = vec4(color.rgb * color.a, color.a);
}`,
};

/** Each line is a quad one pixel wide. */
export function linesMesh(lines: RenderState['lines']['items'], white: Texture, screen: number[]): MeshDraw {
  const each = (part: 'from' | 'to' | 'color'): number[] => lines.flatMap((line) => Array(4).fill(line[part]).flat());
  const attributes = {
    start: attribute(3, each('from')),
    finish: attribute(3, each('to')),
    color: attribute(4, each('color')),
  };
  return {
    geometry: { indices: lines.length, attributes },
    material: LINE_MATERIAL,
    texture: white,
    blend: 'alpha',
    uniforms: { screen },
  };
}
