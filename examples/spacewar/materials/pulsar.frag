// Spins the picture, and sends waves out through it that bend it and glow.
uniform sampler2D image;
uniform float time;
uniform float ripple; // How far a wave bends the picture, as a part of its width.
uniform float spin;   // Radians a second.
uniform vec4 glow;    // The colour of the waves.

in vec2 uv;
in vec4 tint;
out vec4 fragColor;

void main() {
  vec2 point = uv - 0.5;
  float radius = length(point) * 2.0;
  float fade = max(1.0 - radius, 0.0);
  // The square root packs the waves together near the core, where the pull is strongest.
  float wave = sin(sqrt(radius) * 34.0 - time * 5.0);

  float angle = time * spin + wave * ripple * 3.0;
  vec2 turned = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
  vec4 color = texture(image, 0.5 + turned * (1.0 + wave * ripple * 4.0 * fade));

  float crest = smoothstep(0.55, 1.0, wave) * fade * fade * glow.a;
  fragColor = (color * min(fade * 8.0, 1.0) + vec4(glow.rgb, 1.0) * crest) * tint;
}
