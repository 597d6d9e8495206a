import { type Affine, transformPoint } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import { lerp } from '../../base/math/scalar';
import type { Attribute, Drawer, Drawing, Geometry } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Trail } from './points';
import { type Knot, linesOf, normalAt } from './ribbon';
import { type TrailData, trailType } from './schema';

/** In widths: how long the sample is that an editor's viewport shows, where nothing moves. */
const SAMPLE_LENGTH = 5;

const sampleLengthOf = ({ width, endWidth }: TrailData): number => SAMPLE_LENGTH * Math.max(width, endWidth);

function sampleOf(data: TrailData, matrix: Affine): Knot[] {
  return [1, 0.75, 0.5, 0.25, 0].map((life) => ({
    at: transformPoint(matrix, -life * sampleLengthOf(data), 0).slice(0, 2) as Vec2,
    life,
  }));
}

const geometries = new WeakMap<Trail, Geometry>();

/** One with room for this many quads, kept from frame to frame. */
function geometryOf(trail: Trail, quads: number): Geometry {
  const known = geometries.get(trail);
  if (known && (known.indices as number) >= quads) return known;
  const room = 2 ** Math.ceil(Math.log2(Math.max(quads, 16)));
  const attribute = (size: number): Attribute => ({ values: new Float32Array(room * 4 * size), size, version: 0 });
  const geometry = {
    attributes: { position: attribute(3), texcoord: attribute(2), color: attribute(4) },
    indices: room,
  };
  geometries.set(trail, geometry);
  return geometry;
}

/** For each corner of a quad: which of its two knots it is at, and on which side of the line. */
const CORNERS = [
  [0, -1],
  [1, -1],
  [1, 1],
  [0, 1],
];

const trailDrawer: Drawer<TrailData, Trail['state']> = {
  type: trailType.name,
  tags: () => QUAD_MATERIAL.tags,

  draw(trail, painter) {
    const { data, state, entity } = trail;
    const { world, textures, matrix, time } = painter;
    const lines = state ? linesOf(state, data.lifetime, world.timeOf(entity) - time) : [sampleOf(data, matrix)];
    const quads = lines.reduce((sum, line) => sum + line.length - 1, 0);
    if (quads === 0) return;
    // It fades between steps too.
    if (state) painter.followView();
    const geometry = geometryOf(trail, quads);
    const { position, texcoord, color } = geometry.attributes;
    let vertex = 0;
    for (const line of lines) {
      const normals = line.map((_, i) => normalAt(line, i));
      for (let i = 0; i + 1 < line.length; i++) {
        for (const [end, side] of CORNERS) {
          const [{ at, life }, normal] = [line[i + end], normals[i + end]];
          const reach = (side * lerp(data.width, data.endWidth, life)) / 2;
          position.values.set([at[0] + normal[0] * reach, at[1] + normal[1] * reach, matrix[11]], vertex * 3);
          texcoord.values.set([1 - life, (1 - side) / 2], vertex * 2);
          for (let part = 0; part < 4; part++)
            color.values[vertex * 4 + part] = lerp(data.color[part], data.endColor[part], life);
          vertex++;
        }
      }
    }
    for (const attribute of [position, texcoord, color])
      Object.assign(attribute, { version: attribute.version + 1, changed: [[0, vertex]] });
    const texture = data.image === '' ? textures.white : textures.image(data.image);
    painter.mesh({
      geometry,
      material: QUAD_MATERIAL,
      texture,
      blend: data.blendMode,
      uniforms: {},
      range: [0, quads * 6],
    });
  },

  bounds: ({ data, state }) =>
    state ? undefined : { left: -sampleLengthOf(data), right: 0, bottom: -data.width / 2, top: data.width / 2 },
};

export const drawing: Drawing = { drawers: [trailDrawer] };
