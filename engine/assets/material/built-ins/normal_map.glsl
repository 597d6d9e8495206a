// Tilts a normal by a texel of a normal map, whose green points up the picture. A transparent texel leaves it alone.
// The picture's axes are found from how `uv` changes across the screen, so they follow every turn and flip.
vec3 mapped_normal(vec3 normal, vec3 point, vec2 uv, vec4 texel) {
  vec2 across = dFdx(uv);
  vec2 up = dFdy(uv);
  float turn = sign(across.x * up.y - across.y * up.x);
  vec3 right = (dFdx(point) * up.y - dFdy(point) * across.y) * turn;
  vec3 down = (dFdy(point) * across.x - dFdx(point) * up.x) * turn;
  if (texel.a == 0.0 || turn == 0.0) return normal;
  vec3 tilt = texel.rgb / texel.a * 2.0 - 1.0;
  return normalize(normalize(right) * tilt.x - normalize(down) * tilt.y + normal * tilt.z);
}
