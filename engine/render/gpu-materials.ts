import {
  type BlendingDstFactor,
  type BlendingSrcFactor,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  OneFactor,
  OneMinusDstColorFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
} from 'three';
import type { BlendMode, Material, Texture, Uniform } from './drawing';
import type { StoredTexture } from './texture-store';

/** For premultiplied colours. */
const BLEND_FACTORS: Record<BlendMode, [BlendingSrcFactor, BlendingDstFactor]> = {
  alpha: [OneFactor, OneMinusSrcAlphaFactor],
  add: [OneFactor, OneFactor],
  multiply: [DstColorFactor, OneMinusSrcAlphaFactor],
  screen: [OneMinusDstColorFactor, OneFactor],
};

const gpuValue = (value: Uniform): unknown =>
  typeof value === 'object' && 'id' in value ? (value as StoredTexture).gpu : value;

/** One three.js material for each of our materials in each blend mode. Textures and uniforms are set at each draw. */
export class GpuMaterials {
  private readonly cache = new Map<string, Partial<Record<BlendMode, RawShaderMaterial>>>();

  get(material: Material, blend: BlendMode): RawShaderMaterial {
    const byBlend = this.cache.get(material.key) ?? {};
    this.cache.set(material.key, byBlend);
    byBlend[blend] ??= new RawShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: material.vertex,
      fragmentShader: material.fragment,
      uniforms: Object.fromEntries(
        ['image', ...Object.keys(material.uniforms ?? {})].map((name) => [name, { value: null }]),
      ),
      // Everything goes through three's transparent list, unsorted, so that our own order stands.
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      depthTest: material.depth ?? false,
      depthWrite: material.depth ?? false,
      blending: CustomBlending,
      blendSrc: BLEND_FACTORS[blend][0],
      blendDst: BLEND_FACTORS[blend][1],
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    });
    return byBlend[blend];
  }

  bind(gpu: RawShaderMaterial, material: Material, texture: Texture, overrides?: Record<string, Uniform>): void {
    gpu.uniforms.image.value = gpuValue(texture);
    for (const [name, value] of Object.entries(material.uniforms ?? {}))
      gpu.uniforms[name].value = gpuValue(overrides?.[name] ?? value);
    gpu.uniformsNeedUpdate = true;
  }

  dispose(): void {
    for (const byBlend of this.cache.values()) for (const material of Object.values(byBlend)) material.dispose();
    this.cache.clear();
  }
}
