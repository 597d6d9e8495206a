import { crossesItself, signedArea } from '@diorama/engine/base/math/polygon';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { contours } from 'd3-contour';
import simplify from 'simplify-js';

const SOLID_ALPHA = 127.5;
/** More corners cost a physics step more than they give. */
const MAX_CORNERS = 20;
const MAX_ISLANDS = 8;
/** Of the largest island. A smaller one is a speck. */
const LEAST_SHARE = 0.02;

/** The simplest outline that keeps within a grain of the ring, or further off if that takes too many corners. */
function simplified(ring: Vec2[], grain: number): Vec2[] {
  // Its first point is always kept, so it starts at a true corner: the one furthest from the origin.
  const lengths = ring.map((point) => Math.hypot(...point));
  const first = lengths.indexOf(Math.max(...lengths));
  const points = [...ring.slice(first), ...ring.slice(0, first + 1)].map(([x, y]) => ({ x, y }));
  let best = ring;
  for (let tolerance = grain; ; tolerance *= 1.25) {
    const outline = simplify(points, tolerance, true)
      .slice(1)
      .map(({ x, y }): Vec2 => [x, y]);
    if (outline.length < 3) return best;
    if (!crossesItself(outline)) best = outline;
    if (best.length <= MAX_CORNERS) return best;
  }
}

/**
 * Around each solid part of a picture, largest first, in pixels from its top left. Holes are filled.
 * `grain` is the size in those pixels of the smallest detail that counts.
 */
export function traceOutlines(alphas: readonly number[], width: number, height: number, grain = 1): Vec2[][] {
  const islands = contours()
    .size([width, height])
    .smooth(false)
    .contour(alphas as number[], SOLID_ALPHA)
    .coordinates.map(([ring]) => ring.slice(1) as Vec2[])
    .map((ring) => ({ ring, area: Math.abs(signedArea(ring)) }))
    .sort((a, b) => b.area - a.area)
    .slice(0, MAX_ISLANDS);
  return islands.filter(({ area }) => area >= islands[0].area * LEAST_SHARE).map(({ ring }) => simplified(ring, grain));
}
