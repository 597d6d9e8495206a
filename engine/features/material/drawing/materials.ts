import { type JsonObject, own } from '../../../document/json';
import type { Material, ShaderFiles, Textures, Uniform } from '../../../render/drawing';
import { QUAD_MATERIAL } from '../../../render/quad-material';
import type { Bundle } from '../../../world/bundle';
import type { MaterialUse } from '../component';
import { type MaterialData, readMaterial, shapedAs } from '../format';
import { assembleShader, type ShaderSource } from '../source';

export interface Shaders extends Pick<Material, 'vertex' | 'fragment'> {
  files: ShaderFiles;
}

export function shadersOf(
  path: string,
  data: Pick<MaterialData, 'vertex' | 'fragment'>,
  read: (path: string) => string | undefined,
): Shaders {
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map(
    (stage): ShaderSource =>
      data[stage] === '' ? { source: QUAD_MATERIAL[stage], files: [] } : assembleShader(data[stage], read),
  );
  return {
    vertex: vertex.source,
    fragment: fragment.source,
    files: { material: path, vertex: vertex.files, fragment: fragment.files },
  };
}

interface Built {
  material: Material;
  usesImageRect: boolean;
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

function build(bundle: Bundle, textures: Textures, path: string, data: MaterialData): Built {
  const read = (file: string): string | undefined => own(bundle.texts, file);
  const shaders = shadersOf(path, data, read);
  const code = `${shaders.vertex}\n${shaders.fragment}`;
  const pictures = data.samplers.filter(({ image }) => image !== '');
  const uniforms: Record<string, Uniform> = Object.fromEntries([
    ...data.constants.map(({ name, type, value }) => [name, shapedAs(type, value)]),
    ...pictures.map(({ name, image }) => [name, textures.image(image)]),
  ]);
  const usesTime = isUsed('time', code) && !Object.hasOwn(uniforms, 'time');
  return {
    material: { key: path, tags: data.tags, ...shaders, uniforms, samplers: data.samplers, usesTime },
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
    known.pictures.every(({ name, image }) => known.material.uniforms?.[name] === textures.image(image));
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
 * the left, top, width and height of the component's picture in its texture.
 */
export function materialOf(
  bundle: Bundle,
  textures: Textures,
  use: MaterialUse,
  imageRect?: readonly number[],
): Material {
  const values = use.material === '' ? undefined : own(bundle.data, use.material);
  if (!values) return QUAD_MATERIAL;
  const { material, usesImageRect } = current(bundle, textures, use.material, values);
  const overrides: [string, Uniform][] = usesImageRect && imageRect ? [['imageRect', imageRect]] : [];
  for (const { name, type } of readMaterial(values).constants) {
    const value = own(use.constants, name);
    if (value !== undefined) overrides.push([name, shapedAs(type, value)]);
  }
  if (overrides.length === 0) return material;
  const uniforms = { ...material.uniforms, ...Object.fromEntries(overrides) };
  return { ...material, key: `${material.key}:${overrides}`, uniforms };
}
