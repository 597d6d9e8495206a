// Each edit gives a path's new points, and leaves the old ones as they are.
import type { Json } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { minus, plus } from '@diorama/engine/base/math/vec2';
import { bezierOf, isZero, splitBezier, unitOr } from '@diorama/engine/features/path/curve';
import type { PathData, PathPoint } from '@diorama/engine/features/path/schema';
import { distance, roundTo } from '../../viewport/geometry';

export type Side = 'in' | 'out';

const ZERO: Vec2 = [0, 0];
/** The cosine of 2°. Handles are stored rounded, so they are seldom exactly opposite. */
const NEARLY_PARALLEL = 0.9994;

export const cornerAt = (position: Vec2): PathPoint => ({ position, in: ZERO, out: ZERO });
export const isCorner = (point: PathPoint): boolean => isZero(point.in) && isZero(point.out);

/** Its handles point opposite ways, so the path has no kink there. */
export function isSmooth(point: PathPoint): boolean {
  const [a, b] = [unitOr(point.in, ZERO), unitOr(point.out, ZERO)];
  return a[0] * b[0] + a[1] * b[1] < -NEARLY_PARALLEL;
}

/** A point as a file stores it: rounded, and without its unused handles. */
export function storedPoint(point: PathPoint): Json {
  const parts = Object.entries(point).map(([name, part]) => [name, part.map((value) => roundTo(value, 0.01))] as const);
  return Object.fromEntries(parts.filter(([name, part]) => name === 'position' || !isZero(part as Vec2)));
}

/** With handles along the line between its neighbours, each a third of the way to one. */
export function smoothed({ points, closed }: PathData, index: number): PathPoint {
  const { position } = points[index];
  const [before, after] = [-1, 1].map((step) => {
    const at = closed ? (index + step + points.length) % points.length : index + step;
    return points[at]?.position ?? position;
  });
  const way = unitOr(minus(after, before), [1, 0]);
  const [back, ahead] = [distance(before, position), distance(after, position)];
  return { position, in: plus(ZERO, way, -(back || ahead) / 3), out: plus(ZERO, way, (ahead || back) / 3) };
}

/** The other handle of a smooth point turns with it, and keeps its length. */
export function withHandle(point: PathPoint, side: Side, handle: Vec2, movesAlone: boolean): PathPoint {
  const other = side === 'in' ? 'out' : 'in';
  if (movesAlone || !isSmooth(point) || isZero(handle)) return { ...point, [side]: handle };
  return { ...point, [side]: handle, [other]: plus(ZERO, unitOr(handle, ZERO), -Math.hypot(...point[other])) };
}

/** Puts a point in the middle of the curve that starts at `index`, which keeps its shape unless the point goes `to` elsewhere. */
export function withSplit({ points }: PathData, index: number, to?: Vec2): PathPoint[] {
  const next = (index + 1) % points.length;
  const [from, until] = [points[index], points[next]];
  const [before, after] = splitBezier(bezierOf(from, until), 0.5);
  const position = to ?? after[0];
  if (isZero(from.out) && isZero(until.in)) return points.toSpliced(index + 1, 0, cornerAt(position));
  const changed = points.with(index, { ...from, out: minus(before[1], before[0]) });
  changed[next] = { ...changed[next], in: minus(after[2], after[3]) };
  return changed.toSpliced(index + 1, 0, {
    position,
    in: minus(before[2], before[3]),
    out: minus(after[1], after[0]),
  });
}

/** Adds a point beyond an end of an open path. After a smooth end it is smooth too, so that a curve goes on as one. */
export function withExtension({ points }: PathData, isAtStart: boolean, to: Vec2): PathPoint[] {
  const [index, end] = isAtStart ? [0, points.at(0)] : [points.length, points.at(-1)];
  const longer = points.toSpliced(index, 0, cornerAt(to));
  if (!end || isCorner(end)) return longer;
  return longer.with(index, smoothed({ points: longer, closed: false }, index));
}

export const reversed = (points: readonly PathPoint[]): PathPoint[] =>
  points.map((point) => ({ position: point.position, in: point.out, out: point.in })).reverse();
