import type { Vec2 } from './quaternion';

export function polygonContains(polygon: readonly Vec2[], [x, y]: Vec2): boolean {
  let isInside = false;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) isInside = !isInside;
  });
  return isInside;
}

/** Twice the area of the triangle, which is positive when the way from `a` through `b` to `c` turns left. */
export const turnAt = (a: Vec2, b: Vec2, c: Vec2): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

const cornerAt = (points: readonly Vec2[], i: number): [Vec2, Vec2, Vec2] => [
  points[(i + points.length - 1) % points.length],
  points[i],
  points[(i + 1) % points.length],
];

/** Positive for a counter-clockwise outline. */
export function signedArea(points: readonly Vec2[]): number {
  return points.reduce((sum, point, i) => sum + turnAt([0, 0], point, points[(i + 1) % points.length]), 0) / 2;
}

export function crossesItself(points: readonly Vec2[]): boolean {
  const edges = points.map((point, i) => [point, points[(i + 1) % points.length]]);
  return edges.some(([a, b], i) =>
    edges.slice(i + 2).some(([c, d]) => turnAt(a, b, c) * turnAt(a, b, d) < 0 && turnAt(c, d, a) * turnAt(c, d, b) < 0),
  );
}

/** Ear clipping, which stops as soon as what is left is convex. The outline must not cross itself. */
export function convexPieces(outline: readonly Vec2[]): Vec2[][] {
  const rest = signedArea(outline) < 0 ? outline.toReversed() : [...outline];
  const pieces: Vec2[][] = [];
  const isEar = (_: Vec2, i: number): boolean => {
    const corner = cornerAt(rest, i);
    const [a, b, c] = corner;
    const isInside = (p: Vec2): boolean => turnAt(a, b, p) >= 0 && turnAt(b, c, p) >= 0 && turnAt(c, a, p) >= 0;
    return turnAt(a, b, c) > 0 && !rest.some((point) => !corner.includes(point) && isInside(point));
  };
  while (rest.length > 3) {
    const turns = rest.map((_, i) => turnAt(...cornerAt(rest, i)));
    const flat = turns.indexOf(0);
    const cut = flat >= 0 || turns.every((amount) => amount > 0) ? flat : rest.findIndex(isEar);
    if (cut < 0) break;
    if (flat < 0) pieces.push(cornerAt(rest, cut));
    rest.splice(cut, 1);
  }
  return [...pieces, rest];
}
