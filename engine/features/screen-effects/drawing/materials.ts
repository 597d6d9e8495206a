import type { Material, Uniform } from '../../../render/drawing';
import { QUAD_VERTEX_SHADER } from '../../../render/quad-material';

/** Each of `uniforms` is by its GLSL type. `body` reads `image` at `uv`, and sets `fragColor`. */
function screenMaterial(name: string, uniforms: Record<string, string>, body: string): Material {
  const declarations = Object.entries(uniforms).map(([uniform, type]) => `uniform ${type} ${uniform};`);
  return {
    key: `screen ${name}`,
    tags: [],
    uniforms: Object.fromEntries(Object.keys(uniforms).map((uniform): [string, Uniform] => [uniform, 0])),
    vertex: QUAD_VERTEX_SHADER,
    fragment: `
precision highp float;
uniform sampler2D image;
${declarations.join('\n')}
in vec2 uv;
out vec4 fragColor;
void main() {${body}
}`,
  };
}

/** `part` is a left, top, width and height, from 0 to 1. */
export const COPY = screenMaterial(
  'copy',
  { part: 'vec4' },
  `
  fragColor = vec4(texture(image, part.xy + uv * part.zw).rgb, 1.0);`,
);

/** Averages four points, `reach` from the middle, and keeps what is brighter than the threshold. */
export const BLUR = screenMaterial(
  'blur',
  { reach: 'vec2', threshold: 'float', share: 'float' },
  `
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    vec3 color = texture(image, uv + reach * vec2(i & 1, i >> 1) * 2.0 - reach).rgb;
    float brightness = max(max(color.r, color.g), max(color.b, 1e-4));
    sum += color * max(brightness - threshold, 0.0) / (brightness * max(1.0 - threshold, 1e-4));
  }
  fragColor = vec4(sum / 4.0, 1.0) * share;`,
);

export const ADD_GLOW = screenMaterial(
  'glow',
  { glow: 'sampler2D', intensity: 'float' },
  `
  fragColor = vec4(texture(image, uv).rgb + texture(glow, uv).rgb * intensity, 1.0);`,
);

export const VIGNETTE = screenMaterial(
  'vignette',
  { color: 'vec4', intensity: 'float', radius: 'float', softness: 'float' },
  `
  float edge = smoothstep(radius, radius + max(softness, 1e-4), length(uv - 0.5) * sqrt(2.0));
  fragColor = vec4(mix(texture(image, uv).rgb, color.rgb, edge * intensity * color.a), 1.0);`,
);

/** `side` is that of a slice of the lookup table, or 0 for none. */
export const COLOR_GRADE = screenMaterial(
  'colour grade',
  {
    brightness: 'float',
    contrast: 'float',
    saturation: 'float',
    filtered: 'vec4',
    amount: 'float',
    table: 'sampler2D',
    side: 'float',
  },
  `
  vec3 original = texture(image, uv).rgb;
  vec3 color = (original * brightness - 0.5) * contrast + 0.5;
  color = clamp(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation) * filtered.rgb, 0.0, 1.0);
  if (side > 0.0) {
    // It is blended here, since the picture may be read with any filter.
    vec3 at = color * (side - 1.0);
    vec3 low = min(floor(at), side - 2.0);
    color = vec3(0.0);
    for (int i = 0; i < 8; i++) {
      vec3 corner = low + vec3(i & 1, (i >> 1) & 1, i >> 2);
      vec3 weights = 1.0 - abs(at - corner);
      color += texelFetch(table, ivec2(corner.b * side + corner.r, corner.g), 0).rgb * weights.r * weights.g * weights.b;
    }
  }
  fragColor = vec4(mix(original, color, amount), 1.0);`,
);

export const CRT = screenMaterial(
  'crt',
  { scanlines: 'float', lines: 'float', curvature: 'float', mask: 'float', fringe: 'float' },
  `
  vec2 fromMiddle = uv * 2.0 - 1.0;
  vec2 at = 0.5 + 0.5 * fromMiddle * (1.0 + 0.25 * curvature * fromMiddle.yx * fromMiddle.yx);
  vec2 slip = vec2(fringe * 0.005, 0.0);
  vec3 color = vec3(texture(image, at + slip).r, texture(image, at).g, texture(image, at - slip).b);
  // Lines that are under two pixels high would only make bands, so they fade out.
  float shown = scanlines * (1.0 - smoothstep(0.55, 0.8, fwidth(at.y) * lines));
  float gap = 0.5 + 0.5 * cos(6.2831853 * (at.y * lines + 0.25));
  vec3 stripe = vec3(equal(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2)));
  color *= (1.0 - shown * gap) * (1.0 - mask * (1.0 - stripe)) * (1.0 + 0.3 * (shown + mask));
  fragColor = vec4(at == clamp(at, 0.0, 1.0) ? color : vec3(0.0), 1.0);`,
);
