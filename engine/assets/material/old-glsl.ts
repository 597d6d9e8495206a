import { type Stage, withoutComments } from '../../compat/defold/shader-dialect';

/** Extensions of WebGL 1 that are part of GLSL ES 3.00, where asking for them is an error. */
const ADOPTED_EXTENSIONS = /#[ \t]*extension[ \t]+GL_(?:OES_standard_derivatives|EXT_shader_texture_lod)\b.*/g;
const TEXTURE_READ = /\btexture(?:2D|Cube)(Proj)?(Lod|Grad)?(?:EXT)?(?=\s*\()/g;
const FRAGMENT_OUTPUT = /\bgl_FragColor\b|\bgl_FragData[ \t]*\[[ \t]*0[ \t]*\]/g;

/**
 * Respells the keywords of WebGL 1's GLSL as GLSL ES 3.00, and changes no meaning. Every line stays on its line, after
 * a declaration that `#line` then skips.
 */
export function fromOldGlsl(source: string, stage: Stage): string {
  const code = withoutComments(source)
    .replace(ADOPTED_EXTENSIONS, '')
    .replace(/\battribute\b/g, 'in')
    .replace(/\bvarying\b/g, stage === 'vertex' ? 'out' : 'in')
    .replace(TEXTURE_READ, 'texture$1$2');
  const renamed = code.replace(FRAGMENT_OUTPUT, 'oldFragColor');
  return renamed === code ? code : `out vec4 oldFragColor;\n${renamed}`;
}
