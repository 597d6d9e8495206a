// Reads the shadow maps that features/shadows/shadow-map.ts writes, where their layout is described.
uniform float diorama_has_shadows;
uniform highp sampler2D diorama_shadows;

// Along one ray: where the first thing in the way begins, and where it ends.
vec2 diorama_blocker(int row, float ray, bool wraps) {
  float rays = float(textureSize(diorama_shadows, 0).x);
  return texelFetch(diorama_shadows, ivec2(wraps ? mod(floor(ray), rays) : clamp(ray, 0.0, rays - 1.0), row), 0).xy;
}

float diorama_passed(vec2 blocker, float reach, float depth) {
  return reach > blocker.y ? 0.0 : clamp(1.0 - (reach - blocker.x) / depth, 0.0, 1.0);
}

// How much of a light reaches a point of the world, from 0 to 1.
float diorama_visibility(int light, vec2 point) {
  vec4 look = texelFetch(diorama_shadows, ivec2(light * 3, 0), 0);
  int row = int(look.x);
  if (row == 0) return 1.0;
  float softness = look.y;
  float depth = max(look.w, 1e-3);
  vec4 place = texelFetch(diorama_shadows, ivec2(light * 3 + 1, 0), 0);
  float rays_per_unit = texelFetch(diorama_shadows, ivec2(light * 3 + 2, 0), 0).x;
  bool wraps = place.zw == vec2(0.0);
  vec2 gap = point - place.xy;
  float reach = wraps ? max(length(gap), 1e-3) : dot(gap, place.zw);
  float ray = rays_per_unit * (wraps ? atan(gap.y, gap.x + 1e-9) : place.z * gap.y - place.w * gap.x);
  float passed = diorama_passed(diorama_blocker(row, ray, wraps), reach, depth);
  if (softness > 0.0) {
    // The edge is wider the further it is from what casts it, so that is looked for first.
    float widest = rays_per_unit * softness * (wraps ? 3.0 / max(reach, softness) : 3.0);
    float sum = 0.0;
    float count = 0.0;
    for (int i = -4; i <= 4; i++) {
      float start = diorama_blocker(row, ray + widest * float(i) / 4.0, wraps).x;
      if (start < reach) { sum += start; count += 1.0; }
    }
    if (count == 0.0) return 1.0;
    float caster = max(sum / count, 1e-3);
    float width = min(widest, rays_per_unit * softness * (wraps ? 1.0 / caster - 1.0 / reach : (reach - caster) / 200.0));
    passed = 0.0;
    for (int i = 0; i < 20; i++)
      passed += diorama_passed(diorama_blocker(row, ray + width * (float(i) / 9.5 - 1.0), wraps), reach, depth) / 20.0;
  }
  return mix(1.0, passed, look.z);
}
