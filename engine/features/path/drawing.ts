import { Earcut } from 'three/src/extras/Earcut.js';
import type { Bounds } from '../../base/math/affine';
import { boundsAround, widenedBy } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { Color } from '../../document/schema/fields';
import type { BlendMode, DrawContext, Drawer, Drawing, Material, Painter, Texture } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Component } from '../../world/component';
import { signedArea } from '../physics/api';
import { outlineOf } from './area';
import type { Curve } from './curve';
import { type FillData, fillType, type LineData, lineType } from './schema';
import { groundRuns, type Quad, strokeOf } from './stroke';
import { curveOf, pathOf } from './track';

const TILING: Material = {
  ...QUAD_MATERIAL,
  key: 'tiling quad',
  samplers: [{ name: 'image', wrap: 'repeat', filter: 'project' }],
};

/** Repeats along u alone. A sampler that repeats would blend the top of the image into its bottom when it is small on screen. */
const TILING_ALONG: Material = {
  ...QUAD_MATERIAL,
  key: 'quad tiling along',
  fragment: QUAD_MATERIAL.fragment.replace(
    'texture(image, uv)',
    'textureGrad(image, vec2(fract(uv.x), uv.y), dFdx(uv), dFdy(uv))',
  ),
};

/** Quads of one look. Their u and v are placed on the image as it is drawn, since its size is known only once it has loaded. */
interface Layer {
  quads: Quad[];
  image: string;
  color: Color;
  /** For when it has an image. */
  material: Material;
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

function paint(painter: Painter, { quads, image, color, material, mapping }: Layer, blend: BlendMode): void {
  const texture = image === '' ? painter.textures.white : painter.textures.image(image);
  painter.use(image === '' ? QUAD_MATERIAL : material, texture, blend);
  const [toImage, corners] = [mapping(texture), Array<number>(16).fill(0)];
  for (const quad of quads) {
    for (let at = 0; at < 16; at += 4) {
      corners[at] = quad[at];
      corners[at + 1] = quad[at + 1];
      [corners[at + 2], corners[at + 3]] = image === '' ? [0.5, 0.5] : toImage(quad[at + 2], quad[at + 3]);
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
  tags: () => QUAD_MATERIAL.tags,
  bounds: (line, context) => boundsOf(ownCurve(line, context), line.data.width),
  draw(line, painter) {
    const curve = ownCurve(line, painter);
    if (!curve) return;
    const { width, joints, caps, image, imageMode, color, blendMode } = line.data;
    const { points, isClosed, length } = curve;
    const quads = strokes(line, curve, `${width} ${joints} ${caps}`, () => strokeOf(points, isClosed, line.data));
    const mapping = alongLine(width, isClosed ? length : undefined, imageMode === 'stretch' ? length : undefined);
    const material = imageMode === 'stretch' ? QUAD_MATERIAL : TILING_ALONG;
    paint(painter, { quads, image, color, material, mapping }, blendMode);
  },
};

/** Each triangle as a quad, whose u and v are its x and y. */
function insideOf(curve: Curve): Quad[] {
  const outline = outlineOf(curve);
  const indexes = Earcut.triangulate(outline.flat());
  return Array.from({ length: indexes.length / 3 }, (_, triangle) =>
    [0, 1, 2, 2].map((corner) => outline[indexes[3 * triangle + corner]]).flatMap((point) => [...point, ...point]),
  );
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
  tags: () => QUAD_MATERIAL.tags,
  bounds: (fill, context) => boundsOf(ownCurve(fill, context), fill.data.edgeWidth),
  draw(fill, painter) {
    const curve = ownCurve(fill, painter);
    if (!curve) return;
    const { color, image, imageScale, imageOffset, blendMode, edgeWidth, edgeMaxSlope } = fill.data;
    const mapping: Layer['mapping'] =
      ({ width, height }) =>
      (x, y) => [(x - imageOffset[0]) / (width * imageScale), (imageOffset[1] - y) / (height * imageScale)];
    paint(
      painter,
      { quads: insides(fill, curve, '', () => insideOf(curve)), image, color, material: TILING, mapping },
      blendMode,
    );
    if (edgeWidth === 0) return;
    const edge = { image: fill.data.edgeImage, color: fill.data.edgeColor, material: TILING_ALONG };
    const loop = edgeMaxSlope === 180 && curve.isClosed ? curve.length : undefined;
    for (const quads of edges(fill, curve, `${edgeWidth} ${edgeMaxSlope}`, () => edgesOf(curve, fill.data)))
      paint(painter, { ...edge, quads, mapping: alongLine(edgeWidth, loop) }, blendMode);
  },
};

export const drawing: Drawing = { drawers: [lineDrawer, fillDrawer] };
