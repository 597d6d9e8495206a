import type { Affine, Bounds } from './affine';
import type { Vec2 } from './quaternion';

/** Undefined for no points. */
export function boundsAround(points: readonly [Vec2, ...Vec2[]]): Bounds;
export function boundsAround(points: Iterable<Vec2>): Bounds | undefined;
export function boundsAround(points: Iterable<Vec2>): Bounds | undefined {
  const bounds = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const [x, y] of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds.left <= bounds.right ? bounds : undefined;
}

/** Counter-clockwise from the bottom left. */
// biome-ignore format: a table
export const cornersOf = ({ left, bottom, right, top }: Bounds): [Vec2, Vec2, Vec2, Vec2] => [[left, bottom], [right, bottom], [right, top], [left, top]];

/** A shared edge or corner counts. */
export function overlaps(a: Bounds, b: Bounds): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

export const unionOf = (a: Bounds, b: Bounds): Bounds => ({
  left: Math.min(a.left, b.left),
  bottom: Math.min(a.bottom, b.bottom),
  right: Math.max(a.right, b.right),
  top: Math.max(a.top, b.top),
});

export const widenedBy = ({ left, bottom, right, top }: Bounds, margin: number): Bounds => ({
  left: left - margin,
  bottom: bottom - margin,
  right: right + margin,
  top: top + margin,
});

export const movedBy = ({ left, bottom, right, top }: Bounds, [dx, dy]: Vec2): Bounds => ({
  left: left + dx,
  bottom: bottom + dy,
  right: right + dx,
  top: top + dy,
});

/** Around the rectangle once a flat matrix has placed it: the x and y of an x axis, a y axis and an origin. */
export function placedBounds(flat: readonly number[], { left, bottom, right, top }: Bounds): Bounds {
  const [x, y, halfWidth, halfHeight] = [
    (left + right) / 2,
    (bottom + top) / 2,
    (right - left) / 2,
    (top - bottom) / 2,
  ];
  const centreX = flat[0] * x + flat[2] * y + flat[4];
  const centreY = flat[1] * x + flat[3] * y + flat[5];
  const across = Math.abs(flat[0]) * halfWidth + Math.abs(flat[2]) * halfHeight;
  const up = Math.abs(flat[1]) * halfWidth + Math.abs(flat[3]) * halfHeight;
  return { left: centreX - across, bottom: centreY - up, right: centreX + across, top: centreY + up };
}

/** The 2D part of a matrix, as `[a, b, c, d, x, y]`: what it does to the plane z = 0. */
export const toFlatMatrix = (m: Affine): number[] => [m[0], m[1], m[3], m[4], m[9], m[10]];

/** Undefined for a flat matrix that squashes the plane to a line. */
export function invertFlat([a, b, c, d, x, y]: readonly number[]): number[] | undefined {
  const scale = 1 / (a * d - b * c);
  if (!Number.isFinite(scale)) return undefined;
  return [d, -b, -c, a, c * y - d * x, b * x - a * y].map((value) => value * scale);
}
