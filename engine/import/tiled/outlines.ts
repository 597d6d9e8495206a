import { cosDegrees, hypot, sinDegrees } from '../../base/math/deterministic';
import { crossesItself, signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Entry } from '../entry';

/** Corners of an ellipse or a capsule. */
const ROUND_CORNERS = 24;
const MAX_CORNERS = 256;

export const sizeOf = (object: Entry): Vec2 => [
  object.number('width', 0, { min: 0 }),
  object.number('height', 0, { min: 0 }),
];

export const pointsIn = (object: Entry, name: string): Vec2[] =>
  object.entries(name).map((point) => [point.number('x'), point.number('y')]);

function roundOutline([width, height]: Vec2, [radiusX, radiusY]: Vec2): Vec2[] {
  return Array.from({ length: ROUND_CORNERS }, (_, i) => {
    const angle = ((i + 0.5) * 360) / ROUND_CORNERS;
    const [cos, sin] = [cosDegrees(angle), sinDegrees(angle)];
    return [
      (cos > 0 ? width - radiusX : radiusX) + cos * radiusX,
      (sin > 0 ? height - radiusY : radiusY) + sin * radiusY,
    ];
  });
}

/** The edge of a shape from its own position, before its rotation, with y down. Undefined if it has no inside. */
export function outlineOfObject(object: Entry): Vec2[] | undefined {
  if (object.has('polyline') || object.flag('point')) return undefined;
  const [width, height] = sizeOf(object);
  const radius = Math.min(width, height) / 2;
  // biome-ignore format: a table
  const points: Vec2[] = object.has('polygon') ? pointsIn(object, 'polygon')
    : object.flag('ellipse') ? roundOutline([width, height], [width / 2, height / 2])
    : object.flag('capsule') ? roundOutline([width, height], [radius, radius])
    : [[0, 0], [width, 0], [width, height], [0, height]];
  if (points.length <= MAX_CORNERS && !crossesItself(points))
    return Math.abs(signedArea(points)) > 0.01 ? points : undefined;
  object.unsupported(
    `The polygon of object ${object.text('id', '')} crosses itself or has over ${MAX_CORNERS} corners, so it does not collide.`,
  );
  return undefined;
}

/** A line collides as a strip of one pixel along each of its parts. */
export function stripsAlong(points: readonly Vec2[]): Vec2[][] {
  return points.slice(1).flatMap(([toX, toY], i) => {
    const [fromX, fromY] = points[i];
    const length = hypot(toX - fromX, toY - fromY);
    const [x, y] = [(fromY - toY) / length / 2, (toX - fromX) / length / 2];
    // biome-ignore format: a table
    const strip: Vec2[] = [[fromX - x, fromY - y], [toX - x, toY - y], [toX + x, toY + y], [fromX + x, fromY + y]];
    return length > 0.1 ? [strip] : [];
  });
}

/** One collision shape of a tile, in pixels from the tile's bottom left with y up. */
export function outlinesInTile(object: Entry, tileHeight: number): Vec2[][] {
  const outline = outlineOfObject(object);
  const outlines = outline ? [outline] : stripsAlong(pointsIn(object, 'polyline'));
  if (outlines.length === 0) object.unsupported('Collision shapes of tiles that have no size, such as points.');
  const [left, top, angle] = ['x', 'y', 'rotation'].map((name) => object.number(name, 0));
  const [cos, sin] = [cosDegrees(angle), sinDegrees(angle)];
  return outlines.map((points) =>
    points.map(([x, y]): Vec2 => [left + x * cos - y * sin, tileHeight - top - x * sin - y * cos]),
  );
}
