import type { Bounds } from '../../base/math/affine';
import { boundsAround, widenedBy } from '../../base/math/bounds';
import { hypot } from '../../base/math/deterministic';
import { signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';

/** Less overlap than this is a touch, so an agent fits a gap of exactly its width. */
export const TOUCH = 1e-6;

/** All points within `radius` of a convex core, in world space. Its bounds include the radius. */
export interface Shape extends Bounds {
  /** For each corner of the core, counter-clockwise: x, y, and the outward normal of the edge that starts there. */
  corners: number[];
  radius: number;
  /** 0 for an obstacle. Otherwise what a unit of length in it counts as. */
  cost: number;
  /** Whether the shape is part of what lies outside the walkable areas. */
  isOutside: boolean;
}

/** A convex polygon either way round, or the two ends of a capsule, which for a circle are the same. */
export function shapeOf(outline: readonly Vec2[], radius = 0, cost = 0, isOutside = false): Shape {
  const ordered = signedArea(outline) < 0 ? outline.toReversed() : outline;
  const corners: number[] = [];
  for (const [i, [x, y]] of ordered.entries()) {
    const [nextX, nextY] = ordered[(i + 1) % ordered.length];
    const length = hypot(nextX - x, nextY - y);
    if (length > TOUCH) corners.push(x, y, (nextY - y) / length, (x - nextX) / length);
  }
  if (corners.length === 0) corners.push(...ordered[0], 1, 0, ...ordered[0], -1, 0);
  const { left, bottom, right, top } = widenedBy(boundsAround(ordered) as Bounds, radius);
  return { left, bottom, right, top, corners, radius, cost, isOutside };
}

export const outlineOf = ({ corners }: Shape): Vec2[] =>
  Array.from({ length: corners.length / 4 }, (_, i) => [corners[4 * i], corners[4 * i + 1]]);

/** Whether the point is within the shape's bounds, widened by `margin`. */
export const isNear = (shape: Bounds, x: number, y: number, margin: number): boolean =>
  x > shape.left - margin && x < shape.right + margin && y > shape.bottom - margin && y < shape.top + margin;

/** The direction out of the shape, as the last call of `distanceTo` found it. */
export const away = new Float64Array(2);

/** Negative inside. */
export function distanceTo({ corners, radius }: Shape, x: number, y: number): number {
  let face = 0;
  let depth = -Infinity;
  let least = Infinity;
  for (let i = 0; i < corners.length; i += 4) {
    const next = i + 4 < corners.length ? i + 4 : 0;
    const dx = x - corners[i];
    const dy = y - corners[i + 1];
    const nx = corners[i + 2];
    const ny = corners[i + 3];
    const across = dx * nx + dy * ny;
    if (across > depth) {
      depth = across;
      face = i;
    }
    const length = (corners[next + 1] - corners[i + 1]) * nx - (corners[next] - corners[i]) * ny;
    const along = Math.max(0, Math.min(length, dy * nx - dx * ny));
    const outX = dx + along * ny;
    const outY = dy - along * nx;
    const square = outX * outX + outY * outY;
    if (square >= least) continue;
    least = square;
    away[0] = outX;
    away[1] = outY;
  }
  if (least === 0 || (depth <= 0 && corners.length > 8)) {
    away[0] = corners[face + 2];
    away[1] = corners[face + 3];
    return Math.min(depth, 0) - radius;
  }
  const distance = Math.sqrt(least);
  away[0] /= distance;
  away[1] /= distance;
  return distance - radius;
}

/** The distances along the line at which the last successful call of `crosses` went in and came out. */
export const span = new Float64Array(2);

/** Whether the endless line through a point, along a unit direction, comes within `margin` of the shape. */
export function crosses(shape: Shape, x: number, y: number, ux: number, uy: number, margin: number): boolean {
  const { corners } = shape;
  const reach = shape.radius + margin;
  let enter = Infinity;
  let leave = -Infinity;
  let last = corners.length - 4;
  let lastSide = (corners[last + 1] - y) * ux - (corners[last] - x) * uy;
  let lastAlong = (corners[last] - x) * ux + (corners[last + 1] - y) * uy;
  for (let i = 0; i < corners.length; i += 4) {
    const side = (corners[i + 1] - y) * ux - (corners[i] - x) * uy;
    const along = (corners[i] - x) * ux + (corners[i + 1] - y) * uy;
    if (Math.abs(side) < reach) {
      const half = Math.sqrt(reach * reach - side * side);
      enter = Math.min(enter, along - half);
      leave = Math.max(leave, along + half);
    }
    const shift = reach * (corners[last + 3] * ux - corners[last + 2] * uy);
    if (lastSide + shift < 0 !== side + shift < 0) {
      const onEdge = lastAlong + ((along - lastAlong) * (lastSide + shift)) / (lastSide - side);
      const at = onEdge + reach * (corners[last + 2] * ux + corners[last + 3] * uy);
      enter = Math.min(enter, at);
      leave = Math.max(leave, at);
    }
    last = i;
    lastSide = side;
    lastAlong = along;
  }
  span[0] = enter;
  span[1] = leave;
  return enter < leave;
}

export function isFree(obstacles: readonly Shape[], x: number, y: number, radius: number): boolean {
  for (const shape of obstacles)
    if (isNear(shape, x, y, radius) && distanceTo(shape, x, y) < radius - TOUCH) return false;
  return true;
}

/** Whether both ends of a line lie beyond one side of the bounds, by at least `margin`. */
const isBeside = (box: Bounds, ax: number, ay: number, bx: number, by: number, margin: number): boolean =>
  (ax <= box.left - margin && bx <= box.left - margin) ||
  (ax >= box.right + margin && bx >= box.right + margin) ||
  (ay <= box.bottom - margin && by <= box.bottom - margin) ||
  (ay >= box.top + margin && by >= box.top + margin);

/** Whether a disc can go straight from one point to another. */
export function isClear(
  obstacles: readonly Shape[],
  ax: number,
  ay: number,
  bx: number,
  by: number,
  radius: number,
): boolean {
  const length = hypot(bx - ax, by - ay);
  if (length === 0) return isFree(obstacles, ax, ay, radius);
  const ux = (bx - ax) / length;
  const uy = (by - ay) / length;
  for (let i = 0; i < obstacles.length; i++) {
    const shape = obstacles[i];
    if (isBeside(shape, ax, ay, bx, by, radius)) continue;
    if (crosses(shape, ax, ay, ux, uy, radius - TOUCH) && span[0] < length && span[1] > 0) return false;
  }
  return true;
}

/** The parts of a line from 0 to `length` on which a disc can stand, in order. */
export function freeSpans(
  obstacles: readonly Shape[],
  [x, y]: Vec2,
  [ux, uy]: Vec2,
  length: number,
  radius: number,
): Vec2[] {
  const blocked: Vec2[] = [];
  for (const shape of obstacles)
    if (isNear(shape, x, y, radius + length) && crosses(shape, x, y, ux, uy, radius - TOUCH / 2) && span[0] < length)
      blocked.push([span[0], span[1]]);
  const free: Vec2[] = [];
  let at = 0;
  for (const [enter, leave] of blocked.sort((a, b) => a[0] - b[0])) {
    if (enter > at) free.push([at, enter]);
    at = Math.max(at, leave);
  }
  return at < length ? [...free, [at, length]] : free;
}

/** For each zone on the line of `costAlong`: where the line enters it, where it leaves, and its cost. */
const parts: number[] = [];

/** The length of a line, with each part weighted by the dearest zone that it is in. */
export function costAlong(zones: readonly Shape[], ax: number, ay: number, bx: number, by: number): number {
  const length = hypot(bx - ax, by - ay);
  if (zones.length === 0 || length === 0) return length;
  const ux = (bx - ax) / length;
  const uy = (by - ay) / length;
  let count = 0;
  for (const zone of zones) {
    // The margin closes the seam between two zones, which would otherwise be a free way through.
    if (isBeside(zone, ax, ay, bx, by, TOUCH) || !crosses(zone, ax, ay, ux, uy, TOUCH)) continue;
    parts[count++] = span[0];
    parts[count++] = span[1];
    parts[count++] = zone.cost;
  }
  let total = length;
  for (let at = 0; at < length; ) {
    let end = length;
    let dearest = 0;
    for (let i = 0; i < count; i += 3) {
      if (parts[i + 1] <= at) continue;
      if (parts[i] <= at) dearest = Math.max(dearest, parts[i + 2]);
      end = Math.min(end, parts[i] <= at ? parts[i + 1] : parts[i]);
    }
    if (dearest > 0) total += (dearest - 1) * (end - at);
    at = end;
  }
  return total;
}
