import { cos, pow, sin } from '../../base/math/deterministic';
import type { Vec3, Vec4 } from '../../base/math/quaternion';
import { type Accessors, itemOf } from './accessors';
import { damagedError } from './container';
import type { GltfJson, MaterialJson, PrimitiveJson, TextureUseJson } from './json';
import type { Picture, Primitive, SurfaceMaterial } from './model';

const NEAREST = 9728;
const WRAPS: Record<number, Picture['wrap']> = { 33071: 'clamp', 33648: 'mirror' };
const MODE = { points: 0, lines: 1, lineLoop: 2, lineStrip: 3, triangles: 4, strip: 5, fan: 6 };

export function numbersOf(given: unknown, fallback: number[]): number[] {
  if (given === undefined) return fallback;
  if (!Array.isArray(given) || given.length !== fallback.length || !given.every(Number.isFinite))
    throw damagedError(`${JSON.stringify(given).slice(0, 40)} stands where ${fallback.length} numbers belong`);
  return given;
}

/** glTF's colours are linear, and we draw in sRGB. Every fourth number is alpha, which stays. */
const toSrgb = (value: number, i: number): number =>
  i % 4 === 3 || value === 1 ? value : value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;

function pictureOf(json: GltfJson, use: TextureUseJson | undefined): Picture | undefined {
  const texture = use && itemOf(json.textures, use.index, 'texture');
  const image = texture?.source ?? texture?.extensions?.EXT_texture_webp?.source;
  if (!texture || image === undefined) return undefined;
  itemOf(json.images, image, 'image');
  const { wrapS, wrapT, magFilter } =
    texture.sampler === undefined ? {} : itemOf(json.samplers, texture.sampler, 'sampler');
  const [wrap, wrapV] = [wrapS, wrapT].map((code) => WRAPS[Number(code)] ?? 'repeat');
  return { image, wrap, wrapV, filter: magFilter === NEAREST ? 'nearest' : 'project' };
}

/** An older kind of material calls its base colour diffuse. */
function baseOf({ pbrMetallicRoughness, extensions }: MaterialJson): NonNullable<MaterialJson['pbrMetallicRoughness']> {
  const older = extensions?.KHR_materials_pbrSpecularGlossiness;
  return older
    ? { baseColorFactor: older.diffuseFactor, baseColorTexture: older.diffuseTexture }
    : (pbrMetallicRoughness ?? {});
}

function finishOf(json: GltfJson, material: MaterialJson): SurfaceMaterial {
  const { name = 'default', alphaMode, alphaCutoff = 0.5 } = material;
  const base = baseOf(material);
  // With a picture, the factor is the strength of that picture, and would flood the whole surface by itself.
  const emission = numbersOf(material.emissiveTexture ? undefined : material.emissiveFactor, [0, 0, 0]);
  return {
    name: String(name),
    color: numbersOf(base.baseColorFactor, [1, 1, 1, 1]).map(toSrgb) as Vec4,
    emission: emission.map(toSrgb) as Vec3,
    picture: pictureOf(json, base.baseColorTexture),
    normalMap: pictureOf(json, material.normalTexture),
    alphaCutoff: alphaMode === 'BLEND' ? -1 : alphaMode === 'MASK' ? Number(alphaCutoff) : 0,
    isDoubleSided: material.doubleSided === true,
    isUnlit: material.extensions?.KHR_materials_unlit !== undefined,
  };
}

function transformed(uvs: Float32Array, use: TextureUseJson | undefined): Float32Array {
  const transform = use?.extensions?.KHR_texture_transform;
  if (!transform) return uvs;
  const [[x, y], [width, height], angle] = [
    numbersOf(transform.offset, [0, 0]),
    numbersOf(transform.scale, [1, 1]),
    Number(transform.rotation ?? 0),
  ];
  const [c, s] = [cos(angle), sin(angle)];
  return uvs.map((_, i) => {
    const [u, v] = [uvs[i & ~1] * width, uvs[i | 1] * height];
    return i % 2 === 0 ? x + c * u + s * v : y - s * u + c * v;
  });
}

/** Strips, fans and loops as separate triangles or lines. */
function separated(order: Uint32Array, mode: number): Uint32Array {
  const { length } = order;
  const each = (count: number, corners: number, cornerOf: (shape: number, corner: number) => number): Uint32Array =>
    new Uint32Array(Math.max(0, count) * corners).map((_, i) => order[cornerOf(Math.floor(i / corners), i % corners)]);
  if (mode === MODE.triangles || mode === MODE.lines) return order;
  if (mode === MODE.strip)
    return each(length - 2, 3, (i, corner) => i + (i % 2 === 1 && corner < 2 ? 1 - corner : corner));
  if (mode === MODE.fan) return each(length - 2, 3, (i, corner) => (corner === 0 ? 0 : i + corner));
  if (mode === MODE.lineLoop || mode === MODE.lineStrip)
    return each(mode === MODE.lineLoop ? length : length - 1, 2, (i, corner) => (i + corner) % length);
  throw new Error('It has a mesh of points, which is not supported. Export it without loose points.');
}

export function readPrimitive(json: GltfJson, accessors: Accessors, primitive: PrimitiveJson): Primitive {
  const { attributes, targets = [], mode = MODE.triangles } = primitive;
  const material = primitive.material === undefined ? {} : itemOf(json.materials, primitive.material, 'material');
  const position = accessors.floats(attributes.POSITION, 3);
  const count = position.length / 3;
  const optional = (index: number | undefined, width: number): Float32Array | undefined =>
    index === undefined ? undefined : accessors.floats(index, width, count);

  const inputs: Primitive['inputs'] = { position: { values: position, size: 3 } };
  const add = (name: string, size: number, values: Float32Array | undefined): void => {
    if (values) inputs[name] = { values, size };
  };
  const picture = baseOf(material).baseColorTexture;
  const uvs = optional(attributes[`TEXCOORD_${picture?.texCoord ?? 0}`], 2);
  add('normal', 3, optional(attributes.NORMAL, 3));
  add('tangent', 4, optional(attributes.TANGENT, 4));
  add('texcoord', 2, uvs && transformed(uvs, picture));
  // Only Defold's shaders know this name, and they count v from the bottom.
  add(
    'texcoord1',
    2,
    optional(attributes.TEXCOORD_1, 2)?.map((value, i) => (i % 2 === 1 ? 1 - value : value)),
  );
  if (attributes.COLOR_0 !== undefined) {
    const width = accessors.widthOf(attributes.COLOR_0);
    const colors = accessors.floats(attributes.COLOR_0, width, count);
    add(
      'color',
      4,
      new Float32Array(count * 4).map((_, i) => ((i & 3) < width ? toSrgb(colors[(i >> 2) * width + (i & 3)], i) : 1)),
    );
  }

  const order =
    primitive.indices === undefined
      ? new Uint32Array(count).map((_, i) => i)
      : new Uint32Array(accessors.floats(primitive.indices, 1));
  if (order.some((index) => index >= count)) throw damagedError('a face names a vertex that its mesh does not have');
  const sets = [0, 1].filter((set) => attributes[`JOINTS_${set}`] !== undefined);
  return {
    inputs,
    indices: separated(order, mode),
    isLines: mode < MODE.triangles,
    finish: finishOf(json, material),
    influences: sets.map((set) => ({
      joints: accessors.floats(attributes[`JOINTS_${set}`], 4, count),
      weights: accessors.floats(attributes[`WEIGHTS_${set}`], 4, count),
    })),
    targets: targets.map((target) => ({ position: optional(target.POSITION, 3), normal: optional(target.NORMAL, 3) })),
  };
}
