/** Our own shaders, with the inputs and outputs that a project's other stage expects of Defold's. */

const flatVertex = (hasColor: boolean): string => `#version 140
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
in vec3 position;
in vec2 texcoord0;
out vec2 var_texcoord0;
${hasColor ? 'in vec4 color;\nout vec4 var_color;\n' : ''}
void main() {
  var_texcoord0 = texcoord0;${hasColor ? '\n  var_color = vec4(color.rgb * color.a, color.a);' : ''}
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}
`;

const flatFragment = (hasColor: boolean, hasTint: boolean): string => `#version 140
uniform sampler2D texture_sampler;
${hasTint ? 'uniform vec4 tint;\n' : ''}in vec2 var_texcoord0;
${hasColor ? 'in vec4 var_color;\n' : ''}out vec4 fragColor;

void main() {
  fragColor = texture(texture_sampler, var_texcoord0)${hasColor ? ' * var_color' : ''}${hasTint ? ' * vec4(tint.rgb * tint.a, tint.a)' : ''};
}
`;

const MODEL_VERTEX = `#version 140
uniform mat4 mtx_worldview;
uniform mat4 mtx_view;
uniform mat4 mtx_proj;
uniform mat4 mtx_normal;
uniform vec4 light;
in vec3 position;
in vec3 normal;
in vec2 texcoord0;
out vec4 var_position;
out vec3 var_normal;
out vec2 var_texcoord0;
out vec4 var_light;

void main() {
  var_position = mtx_worldview * vec4(position, 1.0);
  var_normal = normalize(mat3(mtx_normal) * normal);
  var_texcoord0 = texcoord0;
  var_light = mtx_view * vec4(light.xyz, 1.0);
  gl_Position = mtx_proj * var_position;
}
`;

const MODEL_FRAGMENT = `#version 140
uniform sampler2D tex0;
uniform vec4 tint;
in vec4 var_position;
in vec3 var_normal;
in vec2 var_texcoord0;
in vec4 var_light;
out vec4 fragColor;

void main() {
  float facing = max(0.0, dot(var_normal, normalize(var_light.xyz - var_position.xyz)));
  vec3 paint = texture(tex0, var_texcoord0).rgb * tint.rgb * tint.a;
  fragColor = vec4(paint * min(1.0, 0.2 + facing), 1.0);
}
`;

/** By file name. */
export const SHADERS: Record<string, string> = {
  'sprite.vp': flatVertex(false),
  'sprite.fp': flatFragment(false, true),
  'tile_map.vp': flatVertex(false),
  'tile_map.fp': flatFragment(false, true),
  'gui.vp': flatVertex(true),
  'gui.fp': flatFragment(true, false),
  'particlefx.vp': flatVertex(true),
  'particlefx.fp': flatFragment(true, true),
  'model.vp': MODEL_VERTEX,
  'model.fp': MODEL_FRAGMENT,
};
