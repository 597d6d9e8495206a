import type { Vec2 } from '../../../base/math/quaternion';
import { dot, lengthOf, minus, plus, times, unit, without } from '../../../base/math/vec2';
import { type Footing, findFloorAlong, footingBelow, type Walker } from './footing';
import type { Hit } from './surroundings';

/** The most faces that one move slides along, and the most legs and steps of a walk. They bound the work at any speed. */
const MAX_TURNS = 32;
const MAX_LEGS = 256;
/** Pixels. At an even speed, it looks at the slope beneath it this often. */
const LEG = 2;

/** Where a move ends, and what it then stands on. */
export interface Arrival {
  at: Vec2;
  footing: Footing | undefined;
}

/** Goes as far as the hit, and returns that place and the rest of the move. */
function advance({ path }: Walker, from: Vec2, move: Vec2, distance: number): [at: Vec2, rest: Vec2] {
  const share = Math.min(1, Math.max(0, distance) / lengthOf(move));
  const at = plus(from, move, share);
  path.push(at);
  return [at, times(move, 1 - share)];
}

/** What is left of a move or a velocity that meets a wall or a ceiling in the air. Pushing at a steep slope gives no lift. */
export function deflect(up: Vec2, vector: Vec2, normal: Vec2): Vec2 {
  const into = dot(vector, normal);
  if (into >= 0) return vector;
  const level = without(normal, up);
  if (dot(normal, up) < 1e-3 || dot(vector, level) > -1e-9) return plus(vector, normal, -into);
  return plus(vector, level, -Math.max(into, dot(vector, level)) / dot(level, level));
}

/** Moves through the air, or over the ground of a top-down game. `canLand` is false on the way up. */
export function fly(walker: Walker, from: Vec2, move: Vec2, canLand: boolean): Arrival & { hasLanded: boolean } {
  const { around, up, isFloor, data } = walker;
  let [at, rest] = [from, move];
  let landing: { at: Vec2; normal: Vec2 } | undefined;
  for (let turn = 0; turn < MAX_TURNS && lengthOf(rest) > 0; turn++) {
    const [hit] = around.hits(at, rest);
    if (!hit) {
      at = plus(at, rest);
      break;
    }
    const { normal } = hit;
    [at, rest] = advance(
      walker,
      at,
      rest,
      isFloor(normal) ? around.restingDistance(at, unit(rest), hit) : hit.distance,
    );
    if (isFloor(normal)) {
      landing = { at, normal };
      // A fall ends on a floor, and does not turn into a slide down its slope.
      if (dot(rest, up) < 0) rest = without(rest, up);
      rest = plus(rest, normal, -Math.min(0, dot(rest, normal)));
    } else {
      walker.walls.push(hit);
      rest = deflect(up, rest, normal);
      // A corner must not turn it back.
      if (dot(normal, up) < 1e-3 && dot(rest, move) <= 0) break;
    }
  }
  if (!canLand) return { at, footing: undefined, hasLanded: false };
  let reach = walker.around.skin;
  if (landing) {
    // The rest of the move has taken it off a floor that slopes away, or over the top of one that rises.
    const since = minus(at, landing.at);
    const fallen = (dot(since, landing.normal) + walker.around.skin) / dot(landing.normal, up);
    reach = Math.max(fallen, dot(since, up) + walker.around.skin) + data.snapDistance;
  }
  const footing = footingBelow(walker, at, reach, false);
  return { at: footing?.at ?? at, footing, hasLanded: landing !== undefined };
}

/** Follows rising floors until something else is in the way. `left` is the length that it then has still to go. */
function followFloor(walker: Walker, from: Vec2, move: Vec2): { at: Vec2; wall?: Hit; left: number } {
  let [at, rest] = [from, move];
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const [hit] = walker.around.hits(at, rest);
    if (!hit) return { at: plus(at, rest), left: 0 };
    [at, rest] = advance(walker, at, rest, hit.distance);
    if (!walker.isFloor(hit.normal)) return { at, wall: hit, left: lengthOf(rest) };
    const along = without(rest, hit.normal);
    rest = walker.data.evenSpeed ? times(unit(along), lengthOf(rest)) : along;
  }
  return { at, left: 0 };
}

/**
 * Takes it up to `most` pixels further, onto or toward a ledge that is in its way. Whether the ledge is low enough is
 * found by looking ahead for its top, so the answer does not depend on the speed.
 */
function stepUp(
  walker: Walker,
  base: Footing,
  way: Vec2,
  most: number,
): { footing: Footing; gone: number } | undefined {
  const { around, up, data } = walker;
  const lift = Math.max(0, around.hits(base.at, times(up, data.stepHeight))[0]?.distance ?? data.stepHeight);
  const raised = plus(base.at, up, lift);
  const top = findFloorAlong(walker, raised, way, lift, ({ at, obstacle }) => {
    return (
      dot(minus(at, base.at), up) > 1e-3 &&
      (obstacle !== base.obstacle || dot(minus(at, base.at), up) > walker.around.skin)
    );
  });
  if (!top || top.footing.height - base.height > data.stepHeight + walker.around.skin) return undefined;
  const gone = Math.min(most, top.distance);
  const footing = footingBelow(walker, plus(raised, way, gone), lift + data.snapDistance + walker.around.skin, true);
  return footing && { footing, gone };
}

/** Moves along the ground. `move` is level, and `floor` is the normal of what it stands on. */
export function walk(walker: Walker, from: Vec2, move: Vec2, floor: Vec2): Arrival {
  const { up, data } = walker;
  const way = unit(move);
  const longestLeg = data.evenSpeed ? Math.max(LEG, (2 * lengthOf(move)) / MAX_LEGS) : Infinity;
  let [at, rest, normal] = [from, lengthOf(move), floor];
  let footing: Footing | undefined;
  for (let legs = 0; legs === 0 || (legs < MAX_LEGS && rest > 1e-6); legs++) {
    const length = Math.min(rest, longestLeg);
    const leg = followFloor(walker, at, times(data.evenSpeed ? unit(without(way, normal)) : way, length));
    rest -= length - leg.left;
    // What it has climbed may have carried it over the top of a slope.
    const climbed = Math.max(0, dot(minus(leg.at, at), up));
    footing = footingBelow(walker, leg.at, walker.around.skin + data.snapDistance + climbed, true);
    const step = leg.wall && footing && data.stepHeight > 0 ? stepUp(walker, footing, way, rest) : undefined;
    if (step) [footing, rest] = [step.footing, rest - step.gone];
    [at, normal] = [footing?.at ?? leg.at, footing?.normal ?? up];
    walker.path.push(at);
    if (leg.wall && !step) {
      walker.walls.push(leg.wall);
      break;
    }
  }
  return { at, footing };
}
