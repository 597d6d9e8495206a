import type { Problem } from '../base/problem';
import type { Material, ShaderFiles } from './drawing';

export type Stage = 'vertex' | 'fragment';

export interface ActiveUniform {
  name: string;
  /** How many numbers it takes; 0 for a texture. */
  words: number;
  /** Set for a texture that is not a flat picture. */
  shape?: 'cube' | 'volume';
}

/** Shaders that are known to link. */
export interface CheckedProgram extends Pick<Material, Stage> {
  uniforms: ActiveUniform[];
}

type Gl = WebGL2RenderingContext;

/** By the material's path. The renderers of a page share it, so that one made after the mistake still has a picture. */
const lastGood = new Map<string, CheckedProgram>();

function wordsOf(gl: Gl, type: number): number {
  const typesByWords: [number, number[]][] = [
    [0, [gl.SAMPLER_2D, gl.SAMPLER_CUBE, gl.SAMPLER_2D_ARRAY, gl.SAMPLER_3D]],
    [2, [gl.FLOAT_VEC2, gl.INT_VEC2, gl.BOOL_VEC2, gl.UNSIGNED_INT_VEC2]],
    [3, [gl.FLOAT_VEC3, gl.INT_VEC3, gl.BOOL_VEC3, gl.UNSIGNED_INT_VEC3]],
    [4, [gl.FLOAT_VEC4, gl.INT_VEC4, gl.BOOL_VEC4, gl.UNSIGNED_INT_VEC4, gl.FLOAT_MAT2]],
    [9, [gl.FLOAT_MAT3]],
    [16, [gl.FLOAT_MAT4]],
  ];
  return typesByWords.find(([, types]) => types.includes(type))?.[0] ?? 1;
}

/** The first error of a compiler's log, since the rest mostly follow from it. `files` are by `#line`'s source number. */
export function compileProblem(log: string, files: readonly string[]): Problem {
  const [, source = 0, line = 1, text = log] = /ERROR: (\d+):(\d+): (.*)/.exec(log) ?? [];
  const message = `The shader does not compile: ${text.replace(/^ERROR: (-1:-1: )?|'' : |\0/g, '').trim()}`;
  return { severity: 'error', file: files[Number(source)] ?? files[0], line: Math.max(1, Number(line)), message };
}

/** A linker gives no line, so this looks for the declaration of something that it names. */
export function linkProblem(log: string, fragment: string, files: ShaderFiles): Problem {
  const message = `The vertex and fragment shaders of ${files.material} do not fit together: ${log.replaceAll('\0', '').trim()}`;
  const named = new Set(log.match(/\w+/g));
  let [line, source] = [0, 0];
  for (const text of files.fragment.length > 0 ? fragment.split('\n') : []) {
    const directive = /^#line (\d+) (\d+)$/.exec(text);
    [line, source] = directive ? [Number(directive[1]) - 1, Number(directive[2])] : [line + 1, source];
    if (named.has(/\b(?:in|uniform)\s[\w\s]*\s(\w+)\s*;/.exec(text)?.[1] ?? ''))
      return { severity: 'error', file: files.fragment[source], line, message };
  }
  return { severity: 'error', file: files.vertex[0] ?? files.fragment[0] ?? files.material, line: 1, message };
}

function compile(gl: Gl, stage: Stage, source: string): { shader: WebGLShader; log?: string } {
  const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
  gl.shaderSource(shader, `#version 300 es\n${source}`);
  gl.compileShader(shader);
  return gl.getShaderParameter(shader, gl.COMPILE_STATUS)
    ? { shader }
    : { shader, log: gl.getShaderInfoLog(shader) ?? '' };
}

/** Compiles one shader by itself. */
export function checkShader(gl: Gl, stage: Stage, source: string, files: readonly string[]): Problem | undefined {
  if (gl.isContextLost()) return undefined;
  const { shader, log } = compile(gl, stage, source);
  gl.deleteShader(shader);
  return log === undefined ? undefined : compileProblem(log, files);
}

/** Compiles and links a project's material. With a `problem`, `program` is the last that had none, if any. */
export function checkProgram(
  gl: Gl,
  { vertex, fragment }: Pick<Material, Stage>,
  files: ShaderFiles,
): { program?: CheckedProgram; problem?: Problem } {
  const known = lastGood.get(files.material);
  if (gl.isContextLost() || (known?.vertex === vertex && known.fragment === fragment)) return { program: known };
  const linked = gl.createProgram();
  let problem: Problem | undefined;
  for (const [stage, source] of [
    ['vertex', vertex],
    ['fragment', fragment],
  ] as const) {
    const { shader, log } = compile(gl, stage, source);
    if (log !== undefined) problem ??= compileProblem(log, [...files[stage], files.material]);
    gl.attachShader(linked, shader);
    gl.deleteShader(shader);
  }
  if (!problem) {
    gl.linkProgram(linked);
    if (!gl.getProgramParameter(linked, gl.LINK_STATUS))
      problem = linkProblem(gl.getProgramInfoLog(linked) ?? '', fragment, files);
  }
  if (!problem) {
    const uniforms = Array.from({ length: gl.getProgramParameter(linked, gl.ACTIVE_UNIFORMS) }, (_, i) => {
      const { name, type, size } = gl.getActiveUniform(linked, i) as WebGLActiveInfo;
      const words = wordsOf(gl, type) * size;
      const shape = words > 0 || type === gl.SAMPLER_2D ? undefined : type === gl.SAMPLER_CUBE ? 'cube' : 'volume';
      return { name: name.replace(/\[0\]$/, ''), words, shape } as const;
    });
    lastGood.set(files.material, { vertex, fragment, uniforms });
  }
  gl.deleteProgram(linked);
  return { program: lastGood.get(files.material), problem };
}
