import { type JsonObject, own } from '../../../base/json';
import type { Bounds } from '../../../base/math/affine';
import { hasSuffix } from '../../../base/paths';
import { withUniformInputs } from '../../../compat/defold/shader-dialect';
import { liveData } from '../../../document/schema/field-values';
import type { Material, ShaderFiles, Texture, Textures, Uniform } from '../../../render/drawing';
import { QUAD_MATERIAL } from '../../../render/quad-material';
import type { Bundle } from '../../../world/bundle';
import { atlasIn } from '../../atlas/atlas';
import { packedAtlas } from '../../atlas/drawing/pages';
import { ATLAS_SUFFIX } from '../../atlas/format';
import type { MaterialUse } from '../component';
import { CUBEMAP_SUFFIX, coerceConstant, cubemapFields, type MaterialData, readMaterial } from '../format';
import { assembleShader, type ShaderSource } from '../source';
import { deriverOf, MATRIX_INPUTS } from './engine-constants';

export interface Shaders extends Pick<Material, 'vertex' | 'fragment'> {
  files: ShaderFiles;
}

export function shadersOf(
  path: string,
  data: Pick<MaterialData, 'vertex' | 'fragment' | 'dialect' | 'constants' | 'engineConstants'>,
  read: (path: string) => string | undefined,
): Shaders {
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map(
    (stage): ShaderSource =>
      data[stage] === ''
        ? { source: QUAD_MATERIAL[stage], files: [] }
        : assembleShader(data[stage], read, data.dialect),
  );
  const uniforms = [...data.constants, ...data.engineConstants, ...MATRIX_INPUTS].map(({ name }) => name);
  return {
    vertex: withUniformInputs(vertex.source, uniforms),
    fragment: fragment.source,
    files: { material: path, vertex: vertex.files, fragment: fragment.files },
  };
}

interface Built {
  material: Material;
  usesImageRect: boolean;
  usesSpriteRect: boolean;
  /** It is current while each of these files has this text, and each picture is this texture. */
  texts: [string, string | undefined][];
  pictures: MaterialData['samplers'];
}

const built = new WeakMap<Textures, WeakMap<JsonObject, Built>>();

/** Whether a name is in the code beyond its declaration. */
function isUsed(name: string, code: string): boolean {
  const rest = code.replace(/\/\/.*|\/\*[\s\S]*?\*\/|\buniform\b[^;]*;/g, '');
  return new RegExp(`\\b${name}\\b`).test(rest);
}

/** An image, a cube map, or one page of an atlas. */
export function textureAt(bundle: Bundle, textures: Textures, path: string, page = 0): Texture {
  if (hasSuffix(path, [CUBEMAP_SUFFIX])) {
    const faces = Object.values(liveData(cubemapFields, own(bundle.data, path) ?? {}));
    return faces.includes('') ? textures.blank : textures.cube(faces);
  }
  if (!hasSuffix(path, [ATLAS_SUFFIX])) return textures.image(path);
  const atlas = atlasIn(bundle, path);
  return (atlas && packedAtlas(path, atlas, textures).textures[page]) ?? textures.blank;
}

function pictureOf(bundle: Bundle, textures: Textures, { image, fallback }: Built['pictures'][number]): Texture {
  if (image !== '') return textureAt(bundle, textures, image);
  return fallback === 'white' ? textures.white : textures.blank;
}

function build(bundle: Bundle, textures: Textures, path: string, data: MaterialData): Built {
  const read = (file: string): string | undefined => own(bundle.texts, file);
  const shaders = shadersOf(path, data, read);
  const code = `${shaders.vertex}\n${shaders.fragment}`;
  const pictures = data.samplers.filter(({ image, fallback }) => image !== '' || fallback !== 'component');
  const uniforms: Record<string, Uniform> = Object.fromEntries([
    ...data.constants.map(({ name, type, value }) => [name, coerceConstant(type, value)]),
    ...pictures.map((sampler) => [sampler.name, pictureOf(bundle, textures, sampler)]),
  ]);
  const derived = [...MATRIX_INPUTS.filter(({ name }) => isUsed(name, code)), ...data.engineConstants];
  const usesTime =
    (isUsed('time', code) && !Object.hasOwn(uniforms, 'time')) || derived.some(({ value }) => value === 'time');
  return {
    material: {
      key: path,
      tags: data.tags,
      ...shaders,
      uniforms,
      samplers: data.samplers,
      usesTime,
      isLocal: data.vertexSpace === 'local',
      derive: deriverOf(derived, 1 / bundle.settings.stepsPerSecond),
    },
    usesSpriteRect: isUsed('spriteRect', code),
    usesImageRect: isUsed('imageRect', code),
    texts: [...shaders.files.vertex, ...shaders.files.fragment].map((file) => [file, read(file)]),
    pictures,
  };
}

function current(bundle: Bundle, textures: Textures, path: string, values: JsonObject): Built {
  const cache = built.get(textures) ?? new WeakMap<JsonObject, Built>();
  const known = cache.get(values);
  const isCurrent =
    known?.material.key === path &&
    known.texts.every(([file, text]) => own(bundle.texts, file) === text) &&
    known.pictures.every((sampler) => known.material.uniforms?.[sampler.name] === pictureOf(bundle, textures, sampler));
  if (isCurrent) return known;
  const fresh = build(bundle, textures, path, readMaterial(values));
  built.set(textures, cache.set(values, fresh));
  return fresh;
}

export function tagsOf(bundle: Bundle, { material }: MaterialUse): readonly string[] {
  const values = material === '' ? undefined : own(bundle.data, material);
  return values ? readMaterial(values).tags : QUAD_MATERIAL.tags;
}

/**
 * What a component is drawn with. Those that agree on the material and on their constants share a key. `imageRect` is
 * the left, top, width and height of the component's picture in its texture, and `page` is which page of an atlas that is.
 */
export function materialOf(
  bundle: Bundle,
  textures: Textures,
  use: MaterialUse,
  imageRect?: readonly number[],
  page?: number,
  bounds?: Bounds,
): Material {
  const values = use.material === '' ? undefined : own(bundle.data, use.material);
  if (!values) return QUAD_MATERIAL;
  const { material, usesImageRect, usesSpriteRect } = current(bundle, textures, use.material, values);
  const overrides: [string, Uniform][] = usesImageRect && imageRect ? [['imageRect', imageRect]] : [];
  if (usesSpriteRect && bounds)
    overrides.push(['spriteRect', [bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top]]);
  for (const { name, type } of readMaterial(values).constants) {
    const value = own(use.constants, name);
    if (value !== undefined) overrides.push([name, coerceConstant(type, value)]);
  }
  const pictures = (use.textures ?? [])
    .filter(({ image }) => image !== '')
    .map(({ sampler, image }) => [sampler, textureAt(bundle, textures, image, page)] as const);
  if (overrides.length + pictures.length === 0) return material;
  const uniforms = { ...material.uniforms, ...Object.fromEntries(overrides), ...Object.fromEntries(pictures) };
  return { ...material, key: `${material.key}:${overrides}:${pictures.map(([name, { id }]) => name + id)}`, uniforms };
}
