import {
  ClampToEdgeWrapping,
  GLSL3,
  type Texture as GpuTexture,
  LinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
  RepeatWrapping,
} from 'three';
import { Emitter } from '../base/emitter';
import { own } from '../base/json';
import type { Problem } from '../base/problem';
import type { Material, Sampler, Texture, Uniform } from './drawing';
import { QUAD_MATERIAL } from './quad-material';
import { type ActiveUniform, checkProgram } from './shader-check';
import type { StoredTexture } from './texture-store';

export interface Program {
  /** The shaders that were last asked for. If they failed, `gpu` has older ones. */
  vertex: string;
  fragment: string;
  gpu: RawShaderMaterial;
  /** What a project's shaders declare. Absent for the engine's own, whose materials list them. */
  uniforms?: Slot[];
}

/** A uniform, and where three.js looks for its value: that of `lights[2].color` lies in nested objects. */
interface Slot extends ActiveUniform {
  holder: Record<string, unknown>;
  key: string;
}

function slotIn(gpu: RawShaderMaterial, uniform: ActiveUniform): Slot {
  const [root, ...rest] = uniform.name.split(/\W+/).filter(Boolean);
  const steps = [root, 'value', ...rest];
  const key = steps.pop() as string;
  let holder: Slot['holder'] = gpu.uniforms;
  for (const step of steps) {
    holder[step] ??= {};
    holder = holder[step] as Slot['holder'];
  }
  return { ...uniform, holder, key };
}

/** three.js sets these. */
const MATRIX_NAMES = ['viewMatrix', 'projectionMatrix'];
const WRAPS = { clamp: ClampToEdgeWrapping, repeat: RepeatWrapping, mirror: MirroredRepeatWrapping };
const PLAIN_PROGRAM = { ...QUAD_MATERIAL, uniforms: [{ name: 'image', words: 0 }] };

const isTexture = (value: Uniform | undefined): value is StoredTexture => typeof value === 'object' && 'id' in value;

/** A value cut or padded to what its uniform takes, since WebGL refuses any other length. */
function fitted(value: Uniform | undefined, words: number): number | number[] {
  const parts =
    value === undefined || isTexture(value) ? [] : typeof value === 'number' ? [value] : (value as number[]);
  return words === 1 ? (parts[0] ?? 0) : Array.from({ length: words }, (_, i) => parts[i] ?? 0);
}

function createMaterial(
  { vertex, fragment }: Pick<Material, 'vertex' | 'fragment'>,
  names: string[],
): RawShaderMaterial {
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: vertex,
    fragmentShader: fragment,
    uniforms: Object.fromEntries(names.map((name) => [name, { value: null }])),
    // Everything goes through three's transparent list, unsorted, so that our own order stands.
    transparent: true,
    forceSinglePass: true,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
  });
}

/** One three.js material for each pair of shaders. Textures, uniforms and states are set at each draw. */
export class GpuMaterials {
  /** Fires once for each version of a project's shaders that does not compile. */
  readonly problems = new Emitter<Problem>();
  private readonly gl: WebGL2RenderingContext;
  private readonly programs = new Map<string, Program>();
  private readonly variants = new WeakMap<GpuTexture, Map<string, GpuTexture>>();

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  get(material: Material): Program {
    const { key, vertex, fragment, files } = material;
    const known = this.programs.get(files?.material ?? key);
    if (known?.vertex === vertex && known.fragment === fragment) return known;
    known?.gpu.dispose();
    if (!files) {
      const gpu = createMaterial(material, ['image', ...Object.keys(material.uniforms ?? {})]);
      this.programs.set(key, { vertex, fragment, gpu });
      return this.get(material);
    }
    const { program = PLAIN_PROGRAM, problem } = checkProgram(this.gl, material, files);
    const gpu = createMaterial(program, []);
    const uniforms = program.uniforms
      .filter(({ name }) => !MATRIX_NAMES.includes(name))
      .map((each) => slotIn(gpu, each));
    this.programs.set(files.material, { vertex, fragment, gpu, uniforms });
    if (problem) this.problems.emit(problem);
    return this.get(material);
  }

  /** `overrides` come before the material's own values, and `fallbacks` after them. */
  bind(
    { gpu, uniforms }: Program,
    material: Material,
    texture: Texture,
    overrides: Record<string, Uniform> | undefined,
    fallbacks: Record<string, Uniform>,
    ownSampler?: Omit<Sampler, 'name'>,
  ): void {
    gpu.uniformsNeedUpdate = true;
    if (!uniforms) {
      // A material of the engine's own has a sampler for its image at most.
      gpu.uniforms.image.value = this.sampled((texture as StoredTexture).gpu, material.samplers?.[0]);
      for (const name in material.uniforms) {
        const value = overrides?.[name] ?? material.uniforms[name];
        gpu.uniforms[name].value = isTexture(value) ? value.gpu : value;
      }
      return;
    }
    for (const { name, words, shape, holder, key } of uniforms) {
      const value = own(overrides, name) ?? own(material.uniforms, name) ?? own(fallbacks, name);
      if (words > 0) {
        holder[key] = fitted(value, words);
        continue;
      }
      const picture = (isTexture(value) ? value : (texture as StoredTexture)).gpu;
      const sampler = material.samplers?.find((each) => each.name === name) ?? ownSampler;
      // For a texture of the wrong shape, three.js binds an empty one of the right shape.
      const fits = shape === ('isCubeTexture' in picture ? 'cube' : undefined);
      holder[key] = fits ? (shape ? picture : this.sampled(picture, sampler)) : null;
    }
  }

  dispose(): void {
    for (const { gpu } of this.programs.values()) gpu.dispose();
    this.programs.clear();
  }

  /** The same pixels under other settings. The copy is freed along with the original. */
  private sampled(original: GpuTexture, sampler: Omit<Sampler, 'name'> | undefined): GpuTexture {
    const { wrap = 'clamp', filter = 'project' } = sampler ?? {};
    const [u, v = sampler?.wrapV ?? u] = wrap === 'repeatU' ? (['repeat', 'clamp'] as const) : [wrap];
    if ((u === 'clamp' && v === 'clamp' && filter === 'project') || original.renderTarget) return original;
    const variants = this.variants.get(original) ?? new Map<string, GpuTexture>();
    const known = variants.get(u + v + filter);
    if (known) return known;
    const copy = original.clone();
    copy.wrapS = WRAPS[u];
    copy.wrapT = WRAPS[v];
    if (filter !== 'project') copy.magFilter = copy.minFilter = filter === 'linear' ? LinearFilter : NearestFilter;
    original.addEventListener('dispose', () => copy.dispose());
    this.variants.set(original, variants.set(u + v + filter, copy));
    return copy;
  }
}
