uniform sampler2D image;
uniform sampler2D normal_map;
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform float has_lights;
uniform float shading;
uniform vec4 tint;
// These come from the surface that is drawn.
uniform vec4 base_color;
uniform vec3 emission;
uniform float alpha_cutoff; // Negative for a surface that blends.
uniform float is_unlit;
in vec2 uv;
in vec4 paint;
in vec3 point;
in vec3 facing;
out vec4 fragColor;

#define var_view viewMatrix
#include "lighting.glsl"
#include "normal_map.glsl"

void main() {
  vec4 texel = texture(image, uv);
  vec4 color = vec4(texel.rgb / max(texel.a, 1e-4), texel.a) * paint * base_color;
  vec3 toEye = projectionMatrix[3][3] > 0.0 ? vec3(0.0, 0.0, 1.0) : -point;
  vec3 face = cross(dFdx(point), dFdy(point));
  face = normalize(dot(face, toEye) < 0.0 ? -face : face);
  vec3 normal = dot(facing, facing) > 0.0 ? normalize(dot(facing, face) < 0.0 ? -facing : facing) : face;
  normal = mapped_normal(normal, point, uv, texture(normal_map, uv));
  if (alpha_cutoff < 0.0 ? color.a == 0.0 : color.a < alpha_cutoff) discard;
  // A scene with no lights is lit from over the viewer's shoulder.
  vec3 light = has_lights > 0.0
    ? ambient_light() + diffuse_lambert(normal, point)
    : vec3(0.52 + 0.6 * max(0.0, dot(normal, vec3(-0.36, 0.48, 0.8))));
  vec3 lit = color.rgb * mix(vec3(1.0), light, shading * (1.0 - is_unlit)) + emission;
  float alpha = (alpha_cutoff < 0.0 ? color.a : 1.0) * tint.a;
  fragColor = vec4(lit * tint.rgb * alpha, alpha);
}
