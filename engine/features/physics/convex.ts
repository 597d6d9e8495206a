// Exact distances and casts between convex shapes. Rapier's own work by iteration in single precision: their normals are
// arbitrary at a corner or a graze, which is where a character spends its time, and a step's hooks cannot call them.
import type { Bounds } from '../../base/math/affine';
import { boundsAround, widenedBy } from '../../base/math/bounds';
import { turnAt } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import { dot, lengthOf, minus, plus, times, unit } from '../../base/math/vec2';

/** In pixels. A path that cuts a shape by less than this passes it, so that level seams and exact fits catch nothing. */
export const GRAZE = 0.01;

/** All that lies within `radius` of a convex outline. One point makes a circle, and two make a capsule. */
export interface Convex {
  points: Vec2[];
  radius: number;
}

/** The places where the origin of one shape would make it overlap another: their Minkowski difference. */
export interface Barrier extends Convex {
  /** Outward, of the edge from each point to the next. The points run counter-clockwise. */
  normals: Vec2[];
}

export interface Touch {
  distance: number;
  /** Out of the barrier. */
  normal: Vec2;
}

export const boundsOfConvex = ({ points, radius }: Convex): Bounds => widenedBy(boundsAround(points) as Bounds, radius);

/** `turn` is the cosine and sine of an angle. */
export function placedConvex({ points, radius }: Convex, [x, y]: Vec2, [cos, sin]: Vec2): Convex {
  return { points: points.map(([px, py]) => [x + px * cos - py * sin, y + px * sin + py * cos]), radius };
}

/** The point of a shape that lies furthest in a direction. */
export function furthestPoint({ points, radius }: Convex, way: Vec2): Vec2 {
  return plus(
    points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best)),
    way,
    radius,
  );
}

/** Andrew's monotone chain. */
function hullOf(points: Vec2[]): Vec2[] {
  const sorted = points
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .filter(
      (point, i) => i === 0 || Math.abs(point[0] - points[i - 1][0]) + Math.abs(point[1] - points[i - 1][1]) > 1e-7,
    );
  const chain = (list: Vec2[]): Vec2[] => {
    const kept: Vec2[] = [];
    for (const point of list) {
      while (kept.length > 1 && turnAt(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  const hull = [...chain(sorted), ...chain(sorted.toReversed())];
  // An edge as short as the rounding error has no direction to speak of.
  const corners = hull.filter((point, i) => lengthOf(minus(point, hull[(i + 1) % hull.length])) > 1e-6);
  return corners.length > 0 ? corners : [sorted[0]];
}

export function barrierOf(obstacle: Convex, moving: Convex): Barrier {
  const points = hullOf(obstacle.points.flatMap((point) => moving.points.map((own) => minus(point, own))));
  const normals = (points.length > 1 ? points : []).map((point, i): Vec2 => {
    const [x, y] = unit(minus(points[(i + 1) % points.length], point));
    return [y, 0 - x];
  });
  return { points, normals, radius: obstacle.radius + moving.radius };
}

/** How far a point is from a barrier, negative inside it, and the shortest way out. */
export function separation({ points, normals, radius }: Barrier, at: Vec2): Touch {
  let [face, height] = [0, -Infinity];
  for (let i = 0; i < normals.length; i++) {
    const above = (at[0] - points[i][0]) * normals[i][0] + (at[1] - points[i][1]) * normals[i][1];
    if (above > height) [face, height] = [i, above];
  }
  if (points.length > 2 && height <= 0) return { distance: height - radius, normal: normals[face] };
  if (normals.length > 0) {
    const edge = minus(points[(face + 1) % points.length], points[face]);
    const along = dot(minus(at, points[face]), edge);
    if (along >= 0 && along <= dot(edge, edge)) return { distance: height - radius, normal: normals[face] };
  }
  const away = points.map((point) => minus(at, point)).reduce((a, b) => (dot(b, b) < dot(a, a) ? b : a));
  const length = lengthOf(away);
  return { distance: length - radius, normal: length > 0 ? times(away, 1 / length) : [0, 1] };
}

/** With its faces moved out by `margin`, and sharp corners. */
function rayToPolygon({ points, normals }: Barrier, from: Vec2, way: Vec2, margin: number): Touch | undefined {
  let [enters, leaves, face] = [-Infinity, Infinity, -1];
  for (let i = 0; i < points.length; i++) {
    const [height, closing] = [dot(minus(from, points[i]), normals[i]) - margin, -dot(way, normals[i])];
    if (Math.abs(closing) < 1e-12) {
      if (height > 0) return undefined;
    } else if (closing < 0) leaves = Math.min(leaves, height / closing);
    else if (height / closing > enters) [enters, face] = [height / closing, i];
  }
  return face >= 0 && enters <= leaves && leaves > 0
    ? { distance: Math.max(0, enters), normal: normals[face] }
    : undefined;
}

function rayToRounded({ points, normals }: Barrier, from: Vec2, way: Vec2, radius: number): Touch | undefined {
  let first: Touch | undefined;
  const offer = (distance: number, normal: Vec2): void => {
    if (distance > -1e-9 && distance < (first?.distance ?? Infinity))
      first = { distance: Math.max(0, distance), normal };
  };
  for (const [i, point] of points.entries()) {
    const offset = minus(from, point);
    const [ahead, aside] = [-dot(offset, way), offset[0] * way[1] - offset[1] * way[0]];
    if (Math.abs(aside) < radius) {
      const distance = ahead - Math.sqrt(radius * radius - aside * aside);
      offer(distance, unit(plus(offset, way, distance)));
    }
    const closing = normals[i] ? -dot(way, normals[i]) : 0;
    if (closing < 1e-12) continue;
    const distance = (dot(offset, normals[i]) - radius) / closing;
    const edge = minus(points[(i + 1) % points.length], point);
    const along = dot(plus(offset, way, distance), edge);
    if (along >= 0 && along <= dot(edge, edge)) offer(distance, normals[i]);
  }
  return first;
}

function rayTo(barrier: Barrier, from: Vec2, way: Vec2, margin: number): Touch | undefined {
  const radius = barrier.radius + margin;
  return radius <= 0 && barrier.points.length > 2
    ? rayToPolygon(barrier, from, way, radius)
    : rayToRounded(barrier, from, way, Math.max(0, radius));
}

/** Where a point that goes `reach` along a unit vector meets a barrier. From inside, any way but out meets it at once. */
export function cast(barrier: Barrier, from: Vec2, way: Vec2, reach: number): Touch | undefined {
  const start = separation(barrier, from);
  if (start.distance > reach || dot(way, start.normal) > -1e-9) return undefined;
  if (start.distance > -GRAZE && !rayTo(barrier, from, way, -GRAZE)) return undefined;
  const touch = start.distance > 0 ? rayTo(barrier, from, way, 0) : { distance: 0, normal: start.normal };
  return touch && touch.distance <= reach ? touch : undefined;
}

/** `cast` along the straight line between two points. */
export const castBetween = (barrier: Barrier, from: Vec2, to: Vec2): Touch | undefined =>
  cast(barrier, from, unit(minus(to, from)), lengthOf(minus(to, from)));
