import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import type { Bounds } from '../../base/math/affine';
import type { Color } from '../../document/schema/fields';
import type { Drawer, Drawing, Material, Painter, Texture } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Component } from '../../world/component';
import { type Shape, shapeSourceOf } from './shapes';
import type { Look } from './types';

/** Loading has multiplied such a picture by its alpha a second time, which this takes back. */
const PREMULTIPLIED_MATERIAL: Material = {
  ...QUAD_MATERIAL,
  key: 'premultiplied',
  fragment: QUAD_MATERIAL.fragment.replace(
    'texture(image, uv)',
    'texture(image, uv) / vec4(vec3(max(texture(image, uv).a, 0.004)), 1.0)',
  ),
};

const serials = new WeakMap<Component, number>();
let lastSerial = 0;

function textureOf({ textures }: Painter, component: Component, shape: Shape, index: number): Texture {
  const { image } = shape;
  if (typeof image === 'string') return image === '' ? textures.white : textures.image(image);
  if (!serials.has(component)) serials.set(component, ++lastSerial);
  return textures.painted(`extension ${serials.get(component)} ${index}`, () => image, shape);
}

function draw(component: Component<Look>, painter: Painter): void {
  const { world, textures, matrix, pixelsPerUnit } = painter;
  const { data } = component;
  const source = shapeSourceOf(world.game);
  const scale = Math.max(Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[3], matrix[4]));
  // In steps, so that a component that grows is not given a new canvas in every frame.
  const resolution = 2 ** (Math.ceil(2 * Math.log2(pixelsPerUnit * scale) - 1e-6) / 2) || 1;
  if (source?.isPlaying?.(component)) painter.keepDrawing();
  const material = materialOf(world.game.bundle, textures, data);
  const corners: number[] = new Array(16).fill(0);
  for (const [index, shape] of source?.shapesOf(world, component, resolution).entries() ?? []) {
    const { positions, uvs, indices, isPremultiplied } = shape;
    const color = shape.color.map((part, i) => part * data.tint[i]) as Color;
    painter.use(
      isPremultiplied && material === QUAD_MATERIAL ? PREMULTIPLIED_MATERIAL : material,
      textureOf(painter, component, shape, index),
      shape.blend,
    );
    // Each triangle is a quad whose last two corners are one, so that it is batched and sorted with sprites.
    for (let first = 0; first + 2 < indices.length; first += 3) {
      for (let corner = 0; corner < 4; corner++) {
        const at = indices[first + Math.min(corner, 2)] * 2;
        corners[corner * 4] = positions[at];
        corners[corner * 4 + 1] = positions[at + 1];
        corners[corner * 4 + 2] = uvs[at];
        corners[corner * 4 + 3] = uvs[at + 1];
      }
      painter.corners(corners, color);
    }
  }
}

function boundsOf(shapes: readonly Shape[]): Bounds | undefined {
  const [least, most] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const { positions } of shapes) {
    for (let i = 0; i < positions.length; i++) {
      least[i & 1] = Math.min(least[i & 1], positions[i]);
      most[i & 1] = Math.max(most[i & 1], positions[i]);
    }
  }
  return [...least, ...most].every(Number.isFinite)
    ? { left: least[0], bottom: least[1], right: most[0], top: most[1] }
    : undefined;
}

const drawers = new Map<string, Drawer>();

function drawerFor(type: string): Drawer {
  const drawer: Drawer<Look> = drawers.get(type) ?? {
    type,
    tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),
    draw,
    bounds: (component, { world }) => boundsOf(shapeSourceOf(world.game)?.shapesOf(world, component) ?? []),
  };
  drawers.set(type, drawer);
  return drawer;
}

export const drawing: Drawing = {
  drawersOf: (game) =>
    game.worlds
      .flatMap(({ state }) => [...state.lists.keys()].filter((type) => game.findComponentType(type)?.extension))
      .map(drawerFor),
};
