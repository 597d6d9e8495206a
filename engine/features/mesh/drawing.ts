import { attribute, boundsOfPoints, completed, drawSurface, solidTags } from '../../assets/material/drawing/solids';
import { bufferAt } from '../../assets/resource/state';
import type { Attribute, DrawContext, Drawer, Drawing, Geometry } from '../../render/drawing';
import type { Stream, StreamBuffer } from '../../scripting/api/buffers';
import { type MeshData, meshType } from './schema';

/** A stream cut or padded to `size` values a vertex. */
function resized(
  { values, count }: Stream,
  size: number,
  convert = (value: number, _axis: number) => value,
): Attribute {
  const floats = new Float32Array((values.length / count) * size);
  for (let at = 0, from = 0; at < floats.length; at += size, from += count)
    for (let i = 0; i < size; i++) floats[at + i] = i < count ? convert(values[from + i], i) : Number(i === 3);
  return attribute(floats, size);
}

function indicesOf(primitive: MeshData['primitive'], count: number): Uint32Array {
  if (primitive !== 'triangleStrip')
    return new Uint32Array(count - (count % (primitive === 'lines' ? 2 : 3))).map((_, i) => i);
  // Every other triangle of a strip runs the other way round.
  return new Uint32Array(Math.max(0, count - 2) * 3).map((_, i) => {
    const [first, corner] = [Math.floor(i / 3), i % 3];
    return first + (first % 2 === 1 && corner < 2 ? 1 - corner : corner);
  });
}

function build(
  { count, streams }: StreamBuffer,
  { primitive, positionStream, normalStream }: MeshData,
): Geometry | undefined {
  const named = (...names: string[]): Stream | undefined => streams.find(({ name }) => names.includes(name));
  const [position, normal, texcoord, color] = [
    named(positionStream),
    named(normalStream),
    named('texcoord0'),
    named('color', 'color0'),
  ];
  if (!position) return undefined;
  const attributes = Object.fromEntries(
    streams.map((stream) => [stream.name, resized(stream, Math.min(stream.count, 4))]),
  );
  attributes.position = resized(position, 3);
  if (attributes.normal || normal) attributes.normal = resized(normal ?? (named('normal') as Stream), 3);
  if (texcoord) attributes.texcoord = resized(texcoord, 2, (value, axis) => (axis === 1 ? 1 - value : value));
  if (color)
    attributes.color = resized(color, 4, (value) => (color.values instanceof Uint8Array ? value / 255 : value));
  return { attributes: completed(attributes), indices: indicesOf(primitive, count), isLines: primitive === 'lines' };
}

const built = new WeakMap<StreamBuffer, Map<string, Geometry | undefined>>();

function geometryOf(data: MeshData, { world }: DrawContext): Geometry | undefined {
  const buffer = bufferAt(world.game, data.vertices);
  if (!buffer) return undefined;
  const variants = built.get(buffer) ?? new Map<string, Geometry | undefined>();
  const key = JSON.stringify([data.primitive, data.positionStream, data.normalStream]);
  if (!variants.has(key)) built.set(buffer, variants.set(key, build(buffer, data)));
  return variants.get(key);
}

const meshDrawer: Drawer<MeshData> = {
  type: meshType.name,
  tags: ({ data }, { world }) => solidTags(world.game.bundle, data),

  draw(mesh, painter) {
    const { data } = mesh;
    const { textures, matrix } = painter;
    const geometry = geometryOf(data, painter);
    if (!geometry) return;
    drawSurface(painter, mesh, {
      geometry,
      matrix,
      use: data,
      tint: data.tint,
      blend: data.blendMode,
      texture: data.image === '' ? textures.white : textures.image(data.image),
      isDoubleSided: data.doubleSided,
      // Among sprites it is sorted as they are, and hides nothing by its depth.
      isTranslucent: data.blendMode !== 'alpha' || !solidTags(painter.world.game.bundle, data).includes('model'),
    });
  },

  bounds: ({ data }, context) => boundsOfPoints(geometryOf(data, context)?.attributes.position.values ?? []),
};

export const drawing: Drawing = { drawers: [meshDrawer] };
