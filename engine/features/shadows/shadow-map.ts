import { polygonContains, signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Caster } from './casters';

// Shadow maps are the rows of one texture, which shadows.glsl reads. A row has a texel for each of a light's rays, whose
// x and y are how far along the ray the first thing in its way begins and ends. Row 0 has three texels for each light:
// its row or 0, softness, strength and depth; its origin and direction; and the rays to a radian or to a unit.

export const RAYS = 2048;
/** Stands for "nothing in the way". */
const FAR = 1e30;
const TURN = 2 * Math.PI;

/** The rays of a light. They fan out from `origin`; or with a `direction`, they run side by side from its left. */
export interface Rays {
  origin: Vec2;
  /** Of length 1. */
  direction?: Vec2;
  /** Rays to a radian, or to a world unit. */
  density: number;
}

export const raysAround = (origin: Vec2): Rays => ({ origin, density: RAYS / TURN });

const [COSINES, SINES] = [Math.cos, Math.sin].map((of) =>
  Float64Array.from({ length: RAYS }, (_, i) => of(((i + 0.5) * TURN) / RAYS)),
);

/** `enters` is whether the ray goes into the outline there, or out of it. */
type Crossing = (ray: number, distance: number, enters: boolean) => void;

/** The inside lies to the left of the edge. */
function crossEdge({ origin, direction, density }: Rays, from: Vec2, to: Vec2, visit: Crossing): void {
  const [ax, ay, bx, by] = [from[0] - origin[0], from[1] - origin[1], to[0] - origin[0], to[1] - origin[1]];
  if (direction) {
    const [dx, dy] = direction;
    const [a, b] = [(dx * ay - dy * ax) * density - 0.5, (dx * by - dy * bx) * density - 0.5];
    const [alongA, alongB] = [dx * ax + dy * ay, dx * bx + dy * by];
    for (let ray = Math.max(0, Math.ceil(Math.min(a, b))); ray < Math.min(RAYS, Math.max(a, b)); ray++)
      visit(ray, alongA + ((alongB - alongA) * (ray - a)) / (b - a), b < a);
    return;
  }
  const cross = ax * by - ay * bx;
  if (cross === 0) return;
  // Both edges at a corner work from the same angle, so no ray slips between them or meets both.
  const [a, b] = [Math.ceil(Math.atan2(ay, ax) * density - 0.5), Math.ceil(Math.atan2(by, bx) * density - 0.5)];
  const [first, count] = cross > 0 ? [a, (b - a) & (RAYS - 1)] : [b, (a - b) & (RAYS - 1)];
  for (let i = 0; i < count && count <= RAYS / 2 + 1; i++) {
    const ray = (first + i) & (RAYS - 1);
    visit(ray, cross / (COSINES[ray] * (by - ay) - SINES[ray] * (bx - ax)), cross < 0);
  }
}

function crossAll(rays: Rays, outlines: readonly Vec2[][], visit: Crossing): void {
  for (const points of outlines)
    for (let i = 0; i < points.length; i++) crossEdge(rays, points[i], points[(i + 1) % points.length], visit);
}

const [starts, thicknesses, backs] = [0, 1, 2].map(() => new Float64Array(RAYS));

/** Fills a row. Light goes `depth` into a wall, and through what `isLit`. What holds the light itself casts nothing. */
export function writeShadowMap(row: Float32Array, rays: Rays, casters: readonly Caster[], depth: number): void {
  const [walls, lit]: Vec2[][][] = [[], []];
  for (const { points, isLit } of casters)
    if (rays.direction || !polygonContains(points, rays.origin))
      (isLit ? lit : walls).push(signedArea(points) < 0 ? points.toReversed() : points);
  starts.fill(FAR);
  backs.fill(FAR);
  thicknesses.fill(0);
  crossAll(rays, walls, (ray, distance, enters) => {
    if (enters && distance < starts[ray]) starts[ray] = distance;
  });
  // Summed like this, walls that touch count as one, in whatever order they come.
  crossAll(rays, walls, (ray, distance, enters) => {
    thicknesses[ray] += Math.max(0, starts[ray] + depth - distance) * (enters ? 1 : -1);
  });
  crossAll(rays, lit, (ray, distance, enters) => {
    if (!enters && distance < backs[ray]) backs[ray] = distance;
  });
  for (let ray = 0; ray < RAYS; ray++) {
    row[ray * 4] = Math.min(starts[ray], backs[ray]);
    row[ray * 4 + 1] = Math.min(starts[ray] + Math.min(Math.max(thicknesses[ray], 0), depth), backs[ray]);
  }
}
