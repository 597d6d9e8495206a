uniform sampler2D image;
uniform sampler2D normal_map;
uniform mat4 viewMatrix;
uniform float has_lights;
uniform float wrap_around;
uniform vec4 glow;
in vec2 uv;
in vec4 tint;
in vec3 point;
out vec4 fragColor;

#define var_view viewMatrix
#include "lighting.glsl"
#include "normal_map.glsl"

void main() {
  vec4 color = texture(image, uv) * tint;
  vec4 bump = texture(normal_map, uv);
  vec3 facing = normalize(cross(dFdx(point), dFdy(point)));
  vec3 normal = mapped_normal(facing.z < 0.0 ? -facing : facing, point, uv, bump);
  // A flat picture has no slopes to catch light that comes from its own plane, so it takes light from any side.
  float flatness = bump.a > 0.0 ? 0.0 : wrap_around;
  vec3 light = ambient_light() + glow.rgb * glow.a;
  int count = min(int(light_info.w), MAX_LIGHT_COUNT);
  for (int i = 0; i < count; i++) {
    vec3 toLight = int(lights[i].params.x) == LIGHT_DIRECTIONAL
      ? -world_to_view_dir(lights[i].direction_range.xyz)
      : normalize(world_to_view_point(lights[i].position.xyz) - point + vec3(0.0, 0.0, 1e-4));
    light += diffuse_lambert(i, mix(normal, toLight, flatness), point);
  }
  fragColor = vec4(has_lights > 0.0 ? color.rgb * light : color.rgb, color.a);
}
