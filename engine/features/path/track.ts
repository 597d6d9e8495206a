// The paths of a running world.
import { flatOf } from '../../base/math/bounds';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import { type Entity, indexOf } from '../../world/entity';
import type { World } from '../../world/world';
import { along, type Curve, flatten, nearestDistance, type Spot, spotAt, unitOr } from './curve';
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
  source: PathData;
  axes: Axes;
  curve: Curve;
}

const UNCHANGED: Axes = [1, 0, 0, 1];
const [ownCurves, stretchedCurves] = [new WeakMap<Path, Flattened>(), new WeakMap<Path, Flattened>()];

const turned = ([a, b, c, d]: Axes, [x, y]: Vec2): Vec2 => [a * x + c * y, b * x + d * y];
const isSame = (a: Vec2, b: Vec2): boolean => a[0] === b[0] && a[1] === b[1];
const isSamePoint = (a: PathPoint, b: PathPoint): boolean =>
  isSame(a.position, b.position) && isSame(a.in, b.in) && isSame(a.out, b.out);

const mapped = ({ closed, points }: PathData, map: (vector: Vec2) => Vec2): PathData => ({
  closed,
  points: points.map((point) => ({ position: map(point.position), in: map(point.in), out: map(point.out) })),
});

/** It compares values, since code may write to a point in place and a restore tells nobody. */
function cached(cache: WeakMap<Path, Flattened>, path: Path, axes: Axes): Curve {
  const [known, { closed, points }] = [cache.get(path), path.data];
  if (
    known?.source.closed === closed &&
    known.source.points.length === points.length &&
    known.axes.every((part, i) => part === axes[i]) &&
    known.source.points.every((point, i) => isSamePoint(point, points[i]))
  )
    return known.curve;
  const curve = flatten(mapped(path.data, (vector) => turned(axes, vector)));
  cache.set(path, { source: mapped(path.data, (vector) => [...vector]), axes, curve });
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
  const [a, b, c, d, x, y] = flatOf(world.transforms.worldMatrix(path.entity));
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
      return { point: along([x, y], turned(axes, point)), direction: unitOr(turned(axes, direction), direction) };
    },
    nearestDistance: (point) => nearestDistance(curve, turned(inverse, along(point, [x, y], -1))) * scale,
  };
}
