import { own } from '../../../base/json';
import { type Affine, type Bounds, determinant, identity, invert } from '../../../base/math/affine';
import { fromAffine } from '../../../base/math/matrix4';
import type { Color } from '../../../document/schema/fields';
import type {
  Attribute,
  BlendMode,
  Geometry,
  Material,
  Painter,
  Solid,
  Texture,
  Uniform,
} from '../../../render/drawing';
import type { Bundle } from '../../../world/bundle';
import { MODEL_MATERIAL, SOLID_FILES } from '../built-ins/solid-files';
import type { MaterialUse } from '../component';
import { readMaterial } from '../format';
import { materialOf, tagsOf } from './materials';

/** One draw call of a mesh or a model. */
export interface Surface extends Pick<Solid, 'isDoubleSided' | 'isTranslucent' | 'sampler'> {
  /** It has at least `position`, `normal`, `texcoord` and `color`: see `completed`. */
  geometry: Geometry;
  /** From its vertices to the world. */
  matrix: Affine;
  use: MaterialUse;
  tint: Color;
  texture: Texture;
  blend: BlendMode;
  /** Values for the uniforms that neither its material nor its component sets. */
  uniforms?: Record<string, Uniform>;
}

const PLAIN_UNIFORMS = { base_color: [1, 1, 1, 1], alpha_cutoff: -1 };
const MODEL_TAGS = ['model'];

export const solidTags = (bundle: Bundle, use: MaterialUse): readonly string[] =>
  use.material === '' ? MODEL_TAGS : tagsOf(bundle, use);

/** False when each sampler of its material would read the component's picture but for another that it has been given. */
export function readsOwnPicture(bundle: Bundle, { material, textures = [] }: MaterialUse): boolean {
  const values = own(bundle.data, material);
  const open = values ? readMaterial(values).samplers.filter(({ fallback }) => fallback === 'component') : [];
  return (
    open.length === 0 ||
    open.some(({ name, image }) => image === '' && !textures.some(({ sampler }) => sampler === name))
  );
}

export const attribute = (values: Float32Array, size: number): Attribute => ({ values, size, version: 0 });

/** With every input that the built-in shaders have, since one that is left out reads whatever was last there. */
export function completed(attributes: Record<string, Attribute>): Record<string, Attribute> {
  const count = attributes.position.values.length / 3;
  const filled = (size: number, value: number): Attribute =>
    attribute(new Float32Array(count * size).fill(value), size);
  const { normal = filled(3, 0), texcoord = filled(2, 0), color = filled(4, 1) } = attributes;
  return { ...attributes, normal, texcoord, color };
}

/** What points cover, seen from the front. */
export function boundsOfPoints(points: ArrayLike<number>): Bounds | undefined {
  if (points.length === 0) return undefined;
  const bounds = { left: points[0], bottom: points[1], right: points[0], top: points[1] };
  for (let at = 3; at < points.length; at += 3) {
    bounds.left = Math.min(bounds.left, points[at]);
    bounds.right = Math.max(bounds.right, points[at]);
    bounds.bottom = Math.min(bounds.bottom, points[at + 1]);
    bounds.top = Math.max(bounds.top, points[at + 1]);
  }
  return bounds;
}

/** By whoever draws it, and then by the geometry that it was made from. */
const worldCopies = new WeakMap<object, WeakMap<Geometry, Geometry>>();

function inWorldSpace(owner: object, { geometry, matrix: m }: Surface, tint: Color): Geometry {
  const copies = worldCopies.get(owner) ?? new WeakMap<Geometry, Geometry>();
  const { attributes: from } = geometry;
  const twin = (name: string): Attribute => attribute(from[name].values.slice(), from[name].size);
  const copy = copies.get(geometry) ?? {
    ...geometry,
    attributes: { ...from, position: twin('position'), normal: twin('normal'), color: twin('color') },
  };
  worldCopies.set(owner, copies.set(geometry, copy));
  const { position, normal, color } = copy.attributes;
  const [points, normals, n] = [from.position.values, from.normal.values, invert(m) ?? identity()];
  for (let at = 0; at < points.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      position.values[at + i] = m[i] * points[at] + m[i + 3] * points[at + 1] + m[i + 6] * points[at + 2] + m[i + 9];
      normal.values[at + i] = n[i * 3] * normals[at] + n[i * 3 + 1] * normals[at + 1] + n[i * 3 + 2] * normals[at + 2];
    }
  }
  for (let i = 0; i < color.values.length; i++) color.values[i] = from.color.values[i] * tint[i & 3];
  for (const written of [position, normal, color]) written.version++;
  return copy;
}

const builtInBundles = new WeakMap<Bundle, Bundle>();

function materialFor({ world, textures }: Painter, use: MaterialUse): Material {
  const { bundle } = world.game;
  if (use.material !== '') return materialOf(bundle, textures, use);
  if (!builtInBundles.has(bundle))
    builtInBundles.set(bundle, { ...bundle, data: { ...bundle.data, ...SOLID_FILES.data }, texts: SOLID_FILES.texts });
  return materialOf(builtInBundles.get(bundle) as Bundle, textures, { ...use, material: MODEL_MATERIAL });
}

/** `owner` stands for this surface of this component, from one frame to the next. */
export function drawSurface(painter: Painter, owner: object, surface: Surface): void {
  const { matrix: m, use, tint, texture, blend, isDoubleSided, isTranslucent, sampler } = surface;
  const material = materialFor(painter, use);
  const uniforms: Record<string, Uniform> = { ...PLAIN_UNIFORMS, ...surface.uniforms, tint };
  for (const [name, value] of Object.entries(material.uniforms ?? {}))
    if (value !== painter.textures.blank) delete uniforms[name];
  // A material may have a tint of its own, as Defold's do. The component's then multiplies it.
  const ownTint = material.uniforms?.tint;
  if (Array.isArray(ownTint)) uniforms.tint = ownTint.map((part, i) => part * tint[i]);
  const world = material.isLocal ? fromAffine(m) : undefined;
  const geometry = world ? surface.geometry : inWorldSpace(owner, surface, ownTint ? [1, 1, 1, 1] : tint);
  painter.mesh({
    geometry,
    material,
    texture,
    blend,
    uniforms,
    solid: { world, isMirrored: determinant(m) < 0, isDoubleSided, isTranslucent, sampler },
  });
}
