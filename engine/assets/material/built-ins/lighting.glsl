// The lights of the scene. Declare `mat4 var_view`, the view matrix, before including this.
#ifndef MAX_LIGHT_COUNT
#define MAX_LIGHT_COUNT 32
#endif
#define LIGHT_DIRECTIONAL 0
#define LIGHT_POINT 1
#define LIGHT_SPOT 2

struct Light {
  vec4 position;
  vec4 color;
  vec4 direction_range;
  vec4 params; // Type, intensity, and the full angles of the inner and outer cones in radians.
};
uniform vec4 light_info; // The ambient colour, and the number of other lights.
uniform Light lights[MAX_LIGHT_COUNT];

#include "shadows.glsl"

vec3 world_to_view_point(vec3 point) { return vec3(var_view * vec4(point, 1.0)); }
vec3 world_to_view_dir(vec3 direction) { return normalize(mat3(var_view) * direction); }
vec3 ambient_light() { return light_info.rgb; }

// What one light gives to a matte surface. The normal and the point are in view space.
vec3 diffuse_lambert(int index, vec3 normal, vec3 point) {
  Light light = lights[index];
  int kind = int(light.params.x);
  vec3 axis = world_to_view_dir(light.direction_range.xyz);
  vec3 ray = axis;
  float strength = light.params.y;
  if (kind != LIGHT_DIRECTIONAL) {
    ray = point - world_to_view_point(light.position.xyz);
    float reach = max(length(ray), 1e-6);
    float left = max(0.0, 1.0 - reach / max(light.direction_range.w, 1e-6));
    ray /= reach;
    strength *= left * left;
  }
  if (kind == LIGHT_SPOT) {
    vec2 edges = cos(light.params.wz / 2.0);
    strength *= smoothstep(edges.x, max(edges.y, edges.x + 1e-5), dot(ray, axis));
  }
  if (diorama_has_shadows > 0.0 && strength > 0.0) {
    vec3 in_world = transpose(mat3(var_view)) * (point - var_view[3].xyz);
    strength *= diorama_visibility(index, in_world.xy);
  }
  return light.color.rgb * strength * max(0.0, -dot(normal, ray));
}

// The sum over all lights.
vec3 diffuse_lambert(vec3 normal, vec3 point) {
  vec3 sum = vec3(0.0);
  int count = min(int(light_info.w), MAX_LIGHT_COUNT);
  for (int i = 0; i < count; i++) sum += diffuse_lambert(i, normal, point);
  return sum;
}
