import type { MaterialUse } from '../../assets/material/component';
import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import type { Bounds } from '../../base/math/affine';
import { boundsAround, widenedBy } from '../../base/math/bounds';
import { signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Color } from '../../document/schema/fields';
import type {
  BlendMode,
  DrawContext,
  Drawer,
  Drawing,
  Material,
  Painter,
  Sampler,
  Texture,
} from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Component } from '../../world/component';
import { facesOf, outlineOf } from './area';
import type { Curve } from './curve';
import { type FillData, fillType, type LineData, lineType } from './schema';
import { groundRuns, type Quad, quadOf, strokeOf } from './stroke';
import { curveOf, pathOf } from './track';

const MIDDLE: Vec2 = [0.5, 0.5];

/** Quads of one look. Their u and v are placed on the image as it is drawn, since its size is known only once it has loaded. */
interface Layer {
  quads: Quad[];
  image: string;
  color: Color;
  /** What lies beyond the edges of its image. */
  wrap: Sampler['wrap'];
  mapping(texture: Texture): (u: number, v: number) => Vec2;
}

/** Keeps a curve's quads for as long as a component's `key` stays the same, so that a move works none out again. */
function remembered<T>(): (component: Component, curve: Curve, key: string, make: () => T) => T {
  const cache = new WeakMap<Component, { curve: Curve; key: string; value: T }>();
  return (component, curve, key, make) => {
    const known = cache.get(component);
    if (known?.curve === curve && known.key === key) return known.value;
    const value = make();
    cache.set(component, { curve, key, value });
    return value;
  };
}

const [strokes, insides, edges] = [remembered<Quad[]>(), remembered<Quad[]>(), remembered<Quad[][]>()];

type Look = MaterialUse & { blendMode: BlendMode };

/** The component's own pictures, such as a normal map, wrap as its image does. */
function wrapping(material: Material, { textures = [] }: MaterialUse, wrap: Sampler['wrap']): Material {
  if (wrap === 'clamp') return material;
  const declared = material.samplers ?? [];
  const own = ['image', ...textures.map(({ sampler }) => sampler)].map(
    (name): Sampler => ({ name, wrap, filter: declared.find((each) => each.name === name)?.filter ?? 'project' }),
  );
  const others = declared.filter(({ name }) => !own.some((each) => each.name === name));
  return { ...material, key: `${material.key} ${wrap}`, samplers: [...own, ...others] };
}

function paint(painter: Painter, { quads, image, color, wrap, mapping }: Layer, look: Look): void {
  const { world, textures } = painter;
  const texture = image === '' ? textures.white : textures.image(image);
  const material = materialOf(world.game.bundle, textures, look, [0, 0, 1, 1]);
  const isPlain = image === '' && material === QUAD_MATERIAL;
  painter.use(isPlain ? material : wrapping(material, look, wrap), texture, look.blendMode);
  const [toImage, corners] = [mapping(texture), Array<number>(16).fill(0)];
  for (const quad of quads) {
    for (let at = 0; at < 16; at += 4) {
      corners[at] = quad[at];
      corners[at + 1] = quad[at + 1];
      const uv = isPlain ? MIDDLE : toImage(quad[at + 2], quad[at + 3]);
      corners[at + 2] = uv[0];
      corners[at + 3] = uv[1];
    }
    painter.corners(corners, color);
  }
}

/** For a line. Round a `loop` of some length, the image repeats a whole number of times, so that it has no seam. */
function alongLine(width: number, loop: number | undefined, stretchedOver?: number): Layer['mapping'] {
  return (texture) => {
    const natural = (width * texture.width) / texture.height;
    const repeat = stretchedOver ?? (loop ? loop / Math.max(1, Math.round(loop / natural)) : natural);
    return (u, v) => [u / repeat, v];
  };
}

function ownCurve({ entity }: Component, { world }: DrawContext): Curve | undefined {
  const path = pathOf(world, entity);
  return path && curveOf(path);
}

function boundsOf(curve: Curve | undefined, width: number): Bounds | undefined {
  const bounds = curve && boundsAround(curve.points);
  return bounds && widenedBy(bounds, width / 2);
}

const lineDrawer: Drawer<LineData> = {
  type: lineType.name,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),
  bounds: (line, context) => boundsOf(ownCurve(line, context), line.data.width),
  draw(line, painter) {
    const curve = ownCurve(line, painter);
    if (!curve) return;
    const { width, joints, caps, image, imageMode, color } = line.data;
    const { points, isClosed, length } = curve;
    const quads = strokes(line, curve, `${width} ${joints} ${caps}`, () => strokeOf(points, isClosed, line.data));
    const mapping = alongLine(width, isClosed ? length : undefined, imageMode === 'stretch' ? length : undefined);
    const wrap = imageMode === 'stretch' ? 'clamp' : 'repeatU';
    paint(painter, { quads, image, color, wrap, mapping }, line.data);
  },
};

/** Each face as a quad, whose u and v are its x and y. */
function insideOf(curve: Curve): Quad[] {
  return facesOf(outlineOf(curve)).map((face) => {
    const [a, b, c, d = c] = face.map(([x, y]) => [x, y, x, y]);
    return quadOf(a, b, c, d);
  });
}

function edgesOf(curve: Curve, { edgeWidth: width, edgeMaxSlope }: FillData): Quad[][] {
  const outline = outlineOf(curve);
  if (outline.length < 3) return [];
  // Clockwise, the left of the line is outward.
  const clockwise = signedArea(outline) > 0 ? outline.toReversed() : outline;
  return groundRuns([...clockwise, clockwise[0]], edgeMaxSlope).map((run) =>
    strokeOf(run, run[0] === run.at(-1), { width, joints: 'round', caps: 'round' }),
  );
}

const fillDrawer: Drawer<FillData> = {
  type: fillType.name,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),
  bounds: (fill, context) => boundsOf(ownCurve(fill, context), fill.data.edgeWidth),
  draw(fill, painter) {
    const curve = ownCurve(fill, painter);
    if (!curve) return;
    const { color, image, imageScale, imageOffset, edgeWidth, edgeMaxSlope } = fill.data;
    const mapping: Layer['mapping'] =
      ({ width, height }) =>
      (x, y) => [(x - imageOffset[0]) / (width * imageScale), (imageOffset[1] - y) / (height * imageScale)];
    paint(
      painter,
      { quads: insides(fill, curve, '', () => insideOf(curve)), image, color, wrap: 'repeat', mapping },
      fill.data,
    );
    if (edgeWidth === 0) return;
    const edge = { image: fill.data.edgeImage, color: fill.data.edgeColor, wrap: 'repeatU' as const };
    // The fill's own pictures go with its image, and not with the edge's.
    const look = { ...fill.data, textures: [] };
    const loop = edgeMaxSlope === 180 && curve.isClosed ? curve.length : undefined;
    for (const quads of edges(fill, curve, `${edgeWidth} ${edgeMaxSlope}`, () => edgesOf(curve, fill.data)))
      paint(painter, { ...edge, quads, mapping: alongLine(edgeWidth, loop) }, look);
  },
};

export const drawing: Drawing = { drawers: [lineDrawer, fillDrawer] };
