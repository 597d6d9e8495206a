import type { Finding } from '../../base/problem';
import type { FeatureSchema } from '../../document/model/feature-schema';
import type { FileType } from '../../document/schema/schema';
import {
  CUBEMAP_SUFFIX,
  cubemapFields,
  FRAGMENT_SUFFIXES,
  INCLUDE_SUFFIX,
  MATERIAL_SUFFIX,
  type MaterialData,
  materialFields,
  VERTEX_SUFFIXES,
} from './format';
import { analyzeShader } from './source';

const FRAGMENT_TEMPLATE = `uniform sampler2D image; // The picture, with premultiplied alpha.
uniform float time;      // Seconds of game time.

in vec2 uv;              // 0, 0 is the top left of the picture.
in vec4 tint;
out vec4 fragColor;

void main() {
  vec4 color = texture(image, uv) * tint;
  float shine = 0.85 + 0.15 * sin(time * 3.0 - (uv.x + uv.y) * 6.0);
  fragColor = vec4(color.rgb * shine, color.a);
}
`;

const VERTEX_TEMPLATE = `uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;

in vec3 position; // In world space.
in vec2 texcoord;
in vec4 color;    // The component's tint, with straight alpha.
out vec2 uv;
out vec4 tint;

void main() {
  uv = texcoord;
  tint = vec4(color.rgb * color.a, color.a);
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}
`;

const MATRIX_NAMES = ['viewMatrix', 'projectionMatrix'];

function validate({ constants, engineConstants, samplers }: MaterialData): Finding[] {
  const taken = new Set(MATRIX_NAMES);
  return Object.entries({ constants, engineConstants, samplers }).flatMap(([list, items]) =>
    items.flatMap(({ name }, i): Finding[] => {
      const field = `${list}[${i}].name`;
      const isTwin = taken.has(name);
      taken.add(name);
      if (isTwin)
        return [{ severity: 'error', field, message: `There is already a uniform "${name}". Choose another name.` }];
      if (/^[a-z_]\w*$/i.test(name)) return [];
      const message = `"${name}" cannot name a uniform. Use letters, digits and _, and start with a letter.`;
      return [{ severity: 'error', field, message }];
    }),
  );
}

/** New files get the first of the suffixes. */
function shaderTypes(suffixes: string[], label: string, template?: string): FileType[] {
  return suffixes.map((suffix, i) => ({
    suffix,
    label,
    icon: 'blend',
    analyze: analyzeShader,
    template: i === 0 ? template : undefined,
  }));
}

export const schema: FeatureSchema = {
  name: 'material',
  previews: true,
  components: [],
  files: [
    {
      suffix: MATERIAL_SUFFIX,
      label: 'Material',
      icon: 'palette',
      fields: materialFields,
      validate,
      template: { dialect: 'standard' },
    },
    { suffix: CUBEMAP_SUFFIX, label: 'Cube map', icon: 'box', fields: cubemapFields, template: {} },
    ...shaderTypes(FRAGMENT_SUFFIXES, 'Fragment shader', FRAGMENT_TEMPLATE),
    ...shaderTypes(VERTEX_SUFFIXES, 'Vertex shader', VERTEX_TEMPLATE),
    ...shaderTypes([INCLUDE_SUFFIX], 'Shader include'),
  ],
};
