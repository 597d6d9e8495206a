import type { Bounds } from '../../base/math/affine';
import { cornersOf, overlaps, widenedBy } from '../../base/math/bounds';
import { hypot } from '../../base/math/deterministic';
import { signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import { outlineOf, type Shape, shapeOf } from './shape';

/** Areas that are nearer to each other than this are joined. */
const SEAM = 1e-3;

/** The part of a convex polygon on the side of a line that the normal points to. */
function clipped(points: Vec2[], x: number, y: number, nx: number, ny: number): Vec2[] {
  return points.flatMap((a, i): Vec2[] => {
    const b = points[(i + 1) % points.length];
    const [from, to] = [a, b].map((point) => (point[0] - x) * nx + (point[1] - y) * ny);
    const kept = from >= 0 ? [a] : [];
    const part = from / (from - to);
    return from * to < 0 ? [...kept, [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part]] : kept;
  });
}

function isSliver(points: Vec2[]): boolean {
  const width = Math.max(0, ...points.map(([x, y]) => hypot(x - points[0][0], y - points[0][1])));
  return Math.abs(signedArea(points)) <= SEAM * width;
}

function without(piece: Shape, area: Shape): Shape[] {
  if (!overlaps(piece, area)) return [piece];
  const parts: Vec2[][] = [];
  let rest = outlineOf(piece);
  for (let i = 0; i < area.corners.length; i += 4) {
    const [x, y, nx, ny] = area.corners.slice(i, i + 4);
    parts.push(clipped(rest, x, y, nx, ny));
    rest = clipped(rest, x, y, -nx, -ny);
  }
  return isSliver(rest) ? [piece] : parts.filter((part) => !isSliver(part)).map((part) => shapeOf(part, 0, 0, true));
}

/** Obstacles that fence the areas in, and fill what lies between them. */
export const outsideOf = (areas: readonly Shape[], bounds: Bounds): Shape[] =>
  areas.reduce(
    (pieces, area) => pieces.flatMap((piece) => without(piece, area)),
    [shapeOf(cornersOf(widenedBy(bounds, 16)), 0, 0, true)],
  );
