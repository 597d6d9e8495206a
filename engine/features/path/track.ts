// The paths of a running world.
import { toFlatMatrix } from '../../base/math/bounds';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { plus } from '../../base/math/vec2';
import type { Component } from '../../world/component';
import { type Entity, indexOf } from '../../world/entity';
import type { World } from '../../world/world';
import { type Curve, flatten, nearestDistance, type Piece, piecesBetween, type Spot, spotAt, unitOr } from './curve';
import { type PathData, type PathPoint, pathType } from './schema';

export type Path = Component<PathData>;

/** The x and y axes of a flat space. */
type Axes = readonly [number, number, number, number];

/** A path in world space, as it lies now. Distances are world pixels. */
export interface Track {
  length: number;
  spotAt(distance: number): Spot;
  nearestDistance(point: Vec2): number;
}

interface Flattened {
  /** Copies of the path's points. */
  source: PathPoint[];
  axes: Axes;
  curve: Curve;
}

const UNCHANGED: Axes = [1, 0, 0, 1];
const [ownCurves, stretchedCurves] = [new WeakMap<Path, Flattened>(), new WeakMap<Path, Flattened>()];
/** By one of a `source`, the segment that starts there. */
const segments = new WeakMap<PathPoint, { to: PathPoint; pieces: Piece[] }>();

const turned = ([a, b, c, d]: Axes, [x, y]: Vec2): Vec2 => [a * x + c * y, b * x + d * y];
const isSame = (a: Vec2, b: Vec2): boolean => a[0] === b[0] && a[1] === b[1];
const isSamePoint = (a: PathPoint, b: PathPoint): boolean =>
  isSame(a.position, b.position) && isSame(a.in, b.in) && isSame(a.out, b.out);

const mapped = (point: PathPoint, axes: Axes): PathPoint => ({
  position: turned(axes, point.position),
  in: turned(axes, point.in),
  out: turned(axes, point.out),
});

/**
 * It compares values, since code may write to a point in place and a restore tells nobody. Only the segments beside a
 * point that has changed are flattened again.
 */
function cached(cache: WeakMap<Path, Flattened>, path: Path, axes: Axes): Curve {
  const [last, { closed, points }] = [cache.get(path), path.data];
  const known = last?.axes.every((part, i) => part === axes[i]) ? last : undefined;
  const isKnown = (point: PathPoint, i: number): boolean => !!known?.source[i] && isSamePoint(known.source[i], point);
  if (known?.curve.isClosed === closed && known.source.length === points.length && points.every(isKnown))
    return known.curve;
  const source = points.map((point, i) => (known && isKnown(point, i) ? known.source[i] : mapped(point, UNCHANGED)));
  const curve = flatten({ closed, points: source }, (from, to) => {
    const old = segments.get(from);
    const pieces = old?.to === to ? old.pieces : piecesBetween(mapped(from, axes), mapped(to, axes));
    segments.set(from, { to, pieces });
    return pieces;
  });
  curve.points[0] = turned(axes, curve.points[0]);
  cache.set(path, { source, axes, curve });
  return curve;
}

/** In its object's space. It is the same object for as long as the path stays as it is. */
export const curveOf = (path: Path): Curve => cached(ownCurves, path, UNCHANGED);

/** An object's first path, enabled or not. It notes no write, so drawing may ask. */
export function pathOf({ state: { objects } }: World, entity: Entity): Path | undefined {
  if (!objects.isAlive(entity)) return undefined;
  return objects.components[indexOf(entity)].find(({ type }) => type === pathType.name) as Path | undefined;
}

export function trackOf(world: World, path: Path): Track {
  const [a, b, c, d, x, y] = toFlatMatrix(world.transforms.worldMatrix(path.entity));
  const size = hypot(a, b);
  // Only a stretch or a skew changes the proportions of lengths, and needs a curve of its own.
  const isEven = Math.abs(size - hypot(c, d)) < 1e-9 * size && Math.abs(a * c + b * d) < 1e-9 * size * size;
  const curve = isEven ? curveOf(path) : cached(stretchedCurves, path, [a, b, c, d]);
  const [axes, scale]: [Axes, number] = isEven ? [[a, b, c, d], size] : [UNCHANGED, 1];
  const inverse = [axes[0], axes[2], axes[1], axes[3]].map((part) => part / (scale * scale)) as [...Axes];
  return {
    length: curve.length * scale,
    spotAt(distance) {
      const { point, direction } = spotAt(curve, distance / scale);
      return { point: plus([x, y], turned(axes, point)), direction: unitOr(turned(axes, direction), direction) };
    },
    nearestDistance: (point) => nearestDistance(curve, turned(inverse, plus(point, [x, y], -1))) * scale,
  };
}
