import { withFloatLiterals } from './whole-numbers';

export type Stage = 'vertex' | 'fragment';

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const UNIFORM_BLOCK = /(?:layout\s*\([^)\n]*\)\s*)?\buniform\s+(\w+)(\s*)\{([^{}]*)\}(\s*)(\w[^;]*)?;/g;
const DESKTOP_VERSION = /^\s*#\s*version\s+\d+\b(?!\s*es)/m;
const OLD_KEYWORDS = /\b(?:attribute|varying|gl_FragColor)\b/;

/** Our pictures have their top at v = 0, and Defold's their bottom. */
const UPRIGHT_READS = [
  'vec4 upright(sampler2D s, vec2 p) { return texture(s, vec2(p.x, 1.0 - p.y)); }',
  'vec4 upright(samplerCube s, vec3 p) { return texture(s, p); }',
  'vec4 upright(sampler2DArray s, vec3 p) { return texture(s, p); }',
  'vec4 uprightLod(sampler2D s, vec2 p, float lod) { return textureLod(s, vec2(p.x, 1.0 - p.y), lod); }',
  'vec4 uprightLod(samplerCube s, vec3 p, float lod) { return textureLod(s, p, lod); }',
].join(' ');
const BIASED_READ = 'vec4 upright(sampler2D s, vec2 p, float bias) { return texture(s, vec2(p.x, 1.0 - p.y), bias); }';

/** Inputs that Defold works out for each corner of a sprite, and what gives the same here. */
const SPRITE_INPUTS = {
  texture_transform_2d:
    'imageRect.z, 0.0, 0.0, 0.0, imageRect.w, 0.0, imageRect.x, 1.0 - imageRect.y - imageRect.w, 1.0',
  position_local: 'vec4(spriteRect.xy + spriteRect.zw * (texcoord - imageRect.xy) / imageRect.zw, 0.0, 1.0)',
};

/** Whether a shader is written as Defold's are: under a desktop `#version`, or in the old GLSL with none. */
export const isDefoldShader = (text: string): boolean =>
  DESKTOP_VERSION.test(text) || OLD_KEYWORDS.test(text.replace(COMMENT, ''));

/** Every line stays on its line. */
export const withoutComments = (source: string): string =>
  source.replace(COMMENT, (comment) => comment.replace(/[^\n]+/g, ' '));

/** The members of a block become plain uniforms; one with a name of its own becomes a struct. */
export function flattenBlocks(source: string): string {
  if (!/\buniform\s+\w+\s*(?:\{|\/[/*])/.test(source)) return source;
  return withoutComments(source).replace(UNIFORM_BLOCK, (_, type, before, body: string, after, name) => {
    const members = body.replace(/\buniform\b/g, '');
    if (name) return `struct ${type}${before}{${members}};${after} uniform ${type} ${name};`;
    return (
      before +
      members.replace(/^([ \t]*#.*)|\w[^;]*;/gm, (member, directive) => directive ?? `uniform ${member}`) +
      after
    );
  });
}

/** Inputs of a vertex shader that are the same for a whole draw are given as uniforms. */
export function withUniformInputs(source: string, names: readonly string[]): string {
  return source.replace(/\bin(\s+(?:\w+p\s+)?\w+\s+(\w+)\s*;)/g, (whole, rest, name) =>
    names.includes(name) ? `uniform${rest}` : whole,
  );
}

/** One of Defold's shaders in GLSL ES 3.00. Every line stays on its line, after a prelude that `#line` then skips. */
export function fromDefold(source: string, stage: Stage): string {
  const prelude = ['precision highp int; precision highp sampler2D; precision highp sampler2DArray;', UPRIGHT_READS];
  if (stage === 'fragment') prelude.push(BIASED_READ);
  let code = withoutComments(source)
    // The two stages must agree on the precision of a uniform, which desktop GLSL does not ask.
    .replace(/\b(?:lowp|mediump)\b/g, 'highp')
    .replace(/\blayout\s*\([^)\n]*\)/g, '')
    .replace(/\battribute\b/g, 'in')
    .replace(/\bvarying\b/g, stage === 'vertex' ? 'out' : 'in')
    .replace(/\btexture(?:2D|Cube|2DArray)?(Lod)?(?=\s*\()/g, 'upright$1')
    .replace(/\bgl_(Vertex|Instance)Index\b/g, 'gl_$1ID');
  code = withFloatLiterals(code);
  if (/\bgl_FragColor\b/.test(code)) {
    prelude.push('out vec4 oldFragColor;');
    code = code.replace(/\bgl_FragColor\b/g, 'oldFragColor');
  }
  const texcoord = /\bin\s+(?:highp\s+)?vec2\s+texcoord0\s*;/;
  if (stage === 'vertex' && texcoord.test(code)) {
    prelude.push('#define texcoord0 vec2(texcoord.x, 1.0 - texcoord.y)');
    code = code.replace(texcoord, 'in vec2 texcoord;');
  }
  const inputs = Object.entries(stage === 'vertex' ? SPRITE_INPUTS : {}).map(([name, meaning]) => ({
    name,
    meaning,
    pattern: new RegExp(`\\bin\\s+(?:highp\\s+)?(\\w+)\\s+${name}\\s*;`),
  }));
  for (const [i, { name, meaning, pattern }] of inputs.filter((each) => each.pattern.test(code)).entries()) {
    if (i === 0) prelude.push('uniform vec4 imageRect; uniform vec4 spriteRect;');
    prelude.push(`#define ${name} ${pattern.exec(code)?.[1]}(${meaning})`);
    code = code.replace(pattern, '');
  }
  return `${prelude.join('\n')}\n${code}`;
}
