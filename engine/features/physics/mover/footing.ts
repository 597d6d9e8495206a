import type { Vec2 } from '../../../base/math/quaternion';
import { dot, plus, times, unit, without } from '../../../base/math/vec2';
import { furthestPoint } from '../convex';
import type { CharacterMoverData } from '../schema';
import type { Hit, Obstacle, Surroundings } from './surroundings';

/** The most places that are tried in a search for a floor nearby. */
const MAX_PROBES = 32;

/** A character mover during one step. */
export interface Walker {
  data: CharacterMoverData;
  around: Surroundings;
  /** Against its gravity; 0, 0 without any. */
  up: Vec2;
  isFloor(normal: Vec2): boolean;
  /** The corners of its path so far. */
  path: Vec2[];
  /** The walls and ceilings that have stopped it. */
  walls: Hit[];
}

export interface Footing {
  /** Where it comes to stand. */
  at: Vec2;
  /** Straight up where it rests on no floor. */
  normal: Vec2;
  obstacle: Obstacle;
  /** Along `up`, of the point that it rests on. */
  height: number;
}

function footingOn({ around, up, isFloor }: Walker, at: Vec2, { normal, obstacle }: Hit): Footing {
  const contact = plus(at, furthestPoint(around.shape, times(normal, -1)));
  return { at, normal: isFloor(normal) ? normal : up, obstacle, height: dot(contact, up) };
}

/** The first place along a level way where a floor that passes the test lies at most `depth` below. */
export function findFloorAlong(
  walker: Walker,
  from: Vec2,
  way: Vec2,
  depth: number,
  isWanted: (footing: Footing) => boolean,
): { footing: Footing; distance: number } | undefined {
  const { around, up, isFloor } = walker;
  // A round foot must get this far to be over an edge, and a steep bank of that height is no wider.
  const reach = around.shape.radius + 2 * depth + 2 * walker.around.skin;
  const free = around.hits(from, times(way, reach))[0]?.distance ?? reach;
  const stride = Math.max(walker.around.skin, free / MAX_PROBES);
  for (let distance = Math.min(stride, free); distance > 0 && distance <= free; distance += stride) {
    const at = plus(from, way, distance);
    const [hit] = around.hits(at, times(up, -depth));
    const footing = hit && isFloor(hit.normal) && footingOn(walker, plus(at, up, -hit.distance), hit);
    if (footing && isWanted(footing)) return { footing, distance };
  }
  return undefined;
}

/** It cannot slide down the steep face that it is on, for a floor or a face that leans the other way. */
function isWedged({ around, up, isFloor }: Walker, at: Vec2, { normal }: Hit): boolean {
  const downhill = unit(without(times(up, -1), normal));
  const [hit] = around.hits(at, times(downhill, around.skin));
  return hit !== undefined && (isFloor(hit.normal) || dot(hit.normal, without(normal, up)) < 0);
}

/** It is on the edge of a step, on its way up or down: there is a floor not far beneath that edge. */
function isOnStep(walker: Walker, edge: Footing, { normal }: Hit): boolean {
  const depth = Math.max(walker.data.stepHeight, walker.data.snapDistance) + walker.around.skin;
  const isNear = ({ height }: Footing): boolean => edge.height - height <= depth + walker.around.skin;
  return findFloorAlong(walker, edge.at, unit(without(normal, walker.up)), depth, isNear) !== undefined;
}

/** What would carry it if it came down by at most `reach`. */
export function footingBelow(walker: Walker, at: Vec2, reach: number, isWalking: boolean): Footing | undefined {
  const { around, up, isFloor } = walker;
  const hits = around.hits(at, times(up, -reach));
  const [first] = hits;
  if (!first) return undefined;
  if (isFloor(first.normal)) {
    const drop = around.restingDistance(at, times(up, -1), first);
    const [ceiling] = drop < -0.01 ? around.hits(at, times(up, walker.around.skin)) : [];
    // In a passage that it only just fits, it keeps to the middle.
    const mostLift = ceiling ? Math.max(0, (ceiling.distance - drop) / 2) : walker.around.skin;
    return footingOn(walker, plus(at, up, Math.min(-drop, mostLift)), first);
  }
  // It is never lifted off a steep face, or it would creep up it.
  const drop = Math.max(0, first.distance);
  const floor = hits.find(({ normal, distance }) => isFloor(normal) && distance <= drop + walker.around.skin);
  const footing = footingOn(walker, plus(at, up, -drop), floor ?? first);
  const holds = floor || isWedged(walker, footing.at, first) || (isWalking && isOnStep(walker, footing, first));
  return holds ? footing : undefined;
}
