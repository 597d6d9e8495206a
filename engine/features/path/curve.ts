// A path as short straight pieces, by which everything measures, draws and collides.

import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp, lerp } from '../../base/math/scalar';
import { plus } from '../../base/math/vec2';
import type { PathData, PathPoint } from './schema';

/** Pixels by which a piece may stray from the true curve. */
const TOLERANCE = 0.2;
/** Between two points of a path. */
const MAX_PIECES = 128;
/** Pixels. A shorter piece has no direction to speak of. */
const LEAST_LENGTH = 1e-6;

export interface Curve {
  /** No two neighbours are equal. A closed curve ends with its first again. */
  points: Vec2[];
  /** From the start to each point. */
  distances: number[];
  /** For each piece, the true curve's unit direction at its start and at its end. */
  tangents: [Vec2, Vec2][];
  length: number;
  isClosed: boolean;
}

export interface Spot {
  point: Vec2;
  /** A unit vector, toward the end. */
  direction: Vec2;
}

/** The four control points of a cubic Bézier curve. */
export type Bezier = [Vec2, Vec2, Vec2, Vec2];

export const between = (a: Vec2, b: Vec2, t: number): Vec2 => [lerp(a[0], b[0], t), lerp(a[1], b[1], t)];
export const isZero = ([x, y]: Vec2): boolean => x === 0 && y === 0;

export function unitOr([x, y]: Vec2, otherwise: Vec2): Vec2 {
  const length = hypot(x, y);
  return length > 1e-9 ? [x / length, y / length] : otherwise;
}

export const bezierOf = (from: PathPoint, to: PathPoint): Bezier => [
  from.position,
  plus(from.position, from.out),
  plus(to.position, to.in),
  to.position,
];

/** De Casteljau's construction: the parts before and after `t`. */
export function splitBezier([a, b, c, d]: Bezier, t: number): [Bezier, Bezier] {
  const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
  const [abc, bcd] = [between(ab, bc, t), between(bc, cd, t)];
  const middle = between(abc, bcd, t);
  return [
    [a, ab, abc, middle],
    [middle, bcd, cd, d],
  ];
}

/** Wang's formula. */
function pieceCount(from: PathPoint, to: PathPoint): number {
  if (isZero(from.out) && isZero(to.in)) return 1;
  const [a, b, c, d] = bezierOf(from, to);
  const bend = (p: Vec2, q: Vec2, r: Vec2): number => hypot(...plus(plus(p, q, -2), r));
  return clamp(Math.ceil(Math.sqrt((0.75 * Math.max(bend(a, b, c), bend(b, c, d))) / TOLERANCE)), 1, MAX_PIECES);
}

/** How many curves lie between the points. The one of each index starts at the point of that index. */
export const segmentCount = ({ points, closed }: PathData): number => Math.max(0, points.length - (closed ? 0 : 1));

function mapSegments<T>(path: PathData, map: (from: PathPoint, to: PathPoint) => T): T[] {
  const { points } = path;
  return Array.from({ length: segmentCount(path) }, (_, i) => map(points[i], points[(i + 1) % points.length]));
}

/** The most pieces that `flatten` would make, without making them. */
export const mostPieces = (path: PathData): number =>
  mapSegments(path, pieceCount).reduce((sum, each) => sum + each, 0);

/** A straight piece, by where it ends. */
export interface Piece {
  point: Vec2;
  length: number;
  tangents: [Vec2, Vec2];
}

export function piecesBetween(from: PathPoint, to: PathPoint): Piece[] {
  const [bezier, count] = [bezierOf(from, to), pieceCount(from, to)];
  const pieces: Piece[] = [];
  let leaving = from.out;
  for (let piece = 1; piece <= count; piece++) {
    const [before, after] = splitBezier(bezier, piece / count);
    const point: Vec2 = piece === count ? [...to.position] : after[0];
    const chord = plus(point, pieces.at(-1)?.point ?? from.position, -1);
    const [length, arriving] = [hypot(...chord), plus(after[1], before[2], -1)];
    if (length > LEAST_LENGTH && length < Infinity) {
      const way = unitOr(chord, [1, 0]);
      pieces.push({ point, length, tangents: [unitOr(leaving, way), unitOr(arriving, way)] });
    }
    leaving = arriving;
  }
  return pieces;
}

/** `piecesOf` may remember what `piecesBetween` gave. */
export function flatten(path: PathData, piecesOf = piecesBetween): Curve {
  const { points } = path;
  const start: Vec2 = points.length > 0 ? [...points[0].position] : [0, 0];
  const curve: Curve = { points: [start], distances: [0], tangents: [], length: 0, isClosed: path.closed };
  for (const pieces of mapSegments(path, piecesOf))
    for (const { point, length, tangents } of pieces) {
      curve.length += length;
      curve.points.push(point);
      curve.distances.push(curve.length);
      curve.tangents.push(tangents);
    }
  return curve;
}

/** Beyond its ends, a closed curve goes round again and an open one stops. */
export function spotAt({ points, distances, tangents, length, isClosed }: Curve, distance: number): Spot {
  if (tangents.length === 0) return { point: [...points[0]], direction: [1, 0] };
  const wraps = isClosed && Number.isFinite(distance) && (distance < 0 || distance > length);
  const at = clamp(wraps ? distance - Math.floor(distance / length) * length : distance || 0, 0, length);
  let [low, high] = [0, tangents.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (distances[middle] <= at) low = middle;
    else high = middle - 1;
  }
  const t = (at - distances[low]) / (distances[low + 1] - distances[low]) || 0;
  const [leaving, arriving] = tangents[low];
  return { point: between(points[low], points[low + 1], t), direction: unitOr(between(leaving, arriving, t), leaving) };
}

/** How far along the curve it comes nearest to a point. Of equally near places, the first. */
export function nearestDistance({ points, distances }: Curve, [x, y]: Vec2): number {
  let [best, least] = [0, Infinity];
  for (let i = 0; i + 1 < points.length; i++) {
    const [[ax, ay], [bx, by]] = [points[i], points[i + 1]];
    const [dx, dy] = [bx - ax, by - ay];
    const t = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1);
    const gap = hypot(ax + dx * t - x, ay + dy * t - y);
    if (gap < least) [best, least] = [lerp(distances[i], distances[i + 1], t), gap];
  }
  return best;
}
