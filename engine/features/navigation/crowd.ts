// Local avoidance. Agents step aside for those ahead, and overlaps are then pushed apart, but never into walls.
import { hypot } from '../../base/math/deterministic';
import { mix32 } from '../../base/math/random';
import { distance } from '../../base/math/vec2';
import type { World } from '../../world/world';
import type { Chunks } from './chunks';
import { arrive, remainingDistance, type Walker } from './following';
import { pushOutOfObstacles } from './nearest';

const ROUNDS = 3;
const RIGHT_OF_WAY = 0.1;
/** In sums of two radii: how far ahead an agent looks for others. */
const SIGHT = 1.75;
/** Seconds of being held up, after which an agent settles beside those that have arrived, or squeezes past others. */
const PATIENCE = 0.5;
const SQUEEZE_AFTER = 1;
const MOST_HELD_UP = 1.5;
/** Of the agents that share a cell, each minds only this many, so that a heap of them costs no more than a crowd. */
const MAX_NEIGHBOURS = 24;

type Pair = [Walker, Walker];

/** Bodies keep a little more room, so that they are parted before they block each other. */
const radiusOf = ({ agent, isDriven }: Walker): number => agent.data.radius * (isDriven ? 1.15 : 1);
const isMoving = ({ state }: Walker): boolean => state.status === 'moving';
const shareGoal = (a: Walker, b: Walker): boolean =>
  a.goal !== undefined && b.goal !== undefined && distance(a.goal, b.goal) <= radiusOf(a) + radiusOf(b);

function nearPairs(walkers: readonly Walker[]): Pair[] {
  const side = walkers.reduce((most, walker) => Math.max(most, 2 * SIGHT * radiusOf(walker)), 0);
  const cells = new Map<number, Walker[]>();
  const keyOf = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff);
  const pairs: Pair[] = [];
  for (const walker of walkers) {
    const [column, row] = [Math.floor(walker.x / side), Math.floor(walker.y / side)];
    for (let i = 0; i < 9; i++) {
      const others = cells.get(keyOf(column + (i % 3) - 1, row + Math.floor(i / 3) - 1));
      for (let j = Math.max(0, (others?.length ?? 0) - MAX_NEIGHBOURS); others && j < others.length; j++) {
        const other = others[j];
        if (hypot(other.x - walker.x, other.y - walker.y) < SIGHT * (radiusOf(walker) + radiusOf(other)))
          pairs.push([other, walker]);
      }
    }
    const cell = cells.get(keyOf(column, row));
    if (cell) cell.push(walker);
    else cells.set(keyOf(column, row), [walker]);
  }
  return pairs;
}

/** How readily it is pushed. One with no goal stands its ground. */
function giveOf(walker: Walker): number {
  if (walker.dt === 0 || walker.state.status === 'idle' || !walker.chunks) return 0;
  return isMoving(walker) ? 1 : 0.3;
}

/** What each would do alone, and the sum of what others add to that. */
interface Intent {
  x: number;
  y: number;
  aside: number;
}

/** Turns aside for one that is in its way and not walking off. When they meet head on, both keep right. */
function stepAside(walker: Walker, intent: Intent, other: Walker): void {
  const [dx, dy] = [intent.x - walker.from[0], intent.y - walker.from[1]];
  const stride = hypot(dx, dy);
  if (stride === 0) return;
  const [toX, toY] = [other.from[0] - walker.from[0], other.from[1] - walker.from[1]];
  const [ahead, left] = [(toX * dx + toY * dy) / stride, (toY * dx - toX * dy) / stride];
  const room = radiusOf(walker) + radiusOf(other);
  const closing = 1 - ((other.x - other.from[0]) * dx + (other.y - other.from[1]) * dy) / (stride * stride);
  if (
    ahead <= 0 ||
    Math.abs(left) >= room ||
    closing < 0.2 ||
    ahead > remainingDistance(walker.state, intent.x, intent.y)
  )
    return;
  // Held up by a crowd, it keeps going one way round that, where the others on either side would cancel out.
  if (walker.state.heldUp > 0.1 && other.state.status === 'arrived')
    intent.aside += mix32(walker.agent.serial) % 2 ? 3 : -3;
  else intent.aside += (left > -0.05 * room ? -1 : 1) * Math.min(1, closing) * (1 - (0.7 * Math.abs(left)) / room);
}

function separate(a: Walker, b: Walker): void {
  let [giveA, giveB] = [giveOf(a), giveOf(b)];
  const room = radiusOf(a) + radiusOf(b);
  const gap = hypot(b.x - a.x, b.y - a.y);
  if (gap >= room || giveA + giveB === 0) return;
  // Where there is no room to pass, agents that want different things go through each other rather than jam.
  if (Math.max(a.state.heldUp, b.state.heldUp) > SQUEEZE_AFTER && !shareGoal(a, b)) return;
  // The one that is ahead has the right of way, or two would wedge each other in a door.
  if (isMoving(a) && isMoving(b) && shareGoal(a, b)) {
    if (remainingDistance(a.state, ...a.from) <= remainingDistance(b.state, ...b.from)) giveA *= RIGHT_OF_WAY;
    else giveB *= RIGHT_OF_WAY;
  }
  // Two on the very same spot part in a direction of their own.
  const [dx, dy] = gap > 0 ? [b.x - a.x, b.y - a.y] : [(a.agent.serial % 7) - 3.5, (b.agent.serial % 5) - 2.5];
  const push = (room - gap) / (giveA + giveB) / hypot(dx, dy);
  a.x -= dx * push * giveA;
  a.y -= dy * push * giveA;
  b.x += dx * push * giveB;
  b.y += dy * push * giveB;
}

/** Keeps it within its speed, out of walls, and near enough to its own way that it cannot be pushed through one. */
function confine(walker: Walker, intent: Intent): void {
  if (walker.x === intent.x && walker.y === intent.y) return;
  const { from, agent, dt } = walker;
  const limit = (x: number, y: number, most: number): void => {
    const part = Math.min(1, most / hypot(walker.x - x, walker.y - y)) || 0;
    walker.x = x + (walker.x - x) * part;
    walker.y = y + (walker.y - y) * part;
  };
  limit(from[0], from[1], agent.data.speed * dt);
  limit(intent.x, intent.y, 0.9 * agent.data.radius);
  const chunks = walker.chunks as Chunks;
  [walker.x, walker.y] =
    pushOutOfObstacles(chunks, walker.x, walker.y) ?? (chunks.isFree(...from) ? from : [intent.x, intent.y]);
}

/** An agent that meets others who have arrived at its goal has arrived too, once it is as near as the crowd allows. */
function settle(world: World, walkers: readonly Walker[], pairs: readonly Pair[]): void {
  const arrived = walkers.filter(({ state }) => state.status === 'arrived');
  const checked = new Set<Walker>();
  for (const [a, b] of arrived.length > 0 ? pairs : []) {
    const [walker, other] = isMoving(a) ? [a, b] : [b, a];
    if (!isMoving(walker) || walker.dt === 0 || other.state.status !== 'arrived' || checked.has(walker)) continue;
    const radius = radiusOf(walker);
    if (!shareGoal(walker, other) || hypot(a.x - b.x, a.y - b.y) > 1.05 * (radius + radiusOf(other))) continue;
    checked.add(walker);
    const count = arrived.reduce((sum, each) => sum + Number(shareGoal(walker, each)), 0);
    const crowdRadius = hypot(walker.agent.data.stopDistance, 1.1 * radius * Math.sqrt(count));
    const [left, { heldUp }] = [remainingDistance(walker.state, walker.x, walker.y), walker.state];
    // Far from the goal it waits longer, or a queue at a door would settle there.
    const patience = left <= 1.3 * crowdRadius ? PATIENCE : MOST_HELD_UP;
    if ((count > 2 && left <= crowdRadius) || heldUp >= patience) arrive(world, walker, true);
  }
}

/** Changes where the walkers will be, so that they keep apart. */
export function avoidEachOther(world: World, all: readonly Walker[]): void {
  const walkers = all.filter(({ agent }) => agent.data.avoidance && agent.data.radius > 0);
  const pairs = nearPairs(walkers);
  const intents = new Map<Walker, Intent>();
  for (const pair of pairs) {
    for (const [i, walker] of pair.entries()) {
      const intent = intents.get(walker) ?? { x: walker.x, y: walker.y, aside: 0 };
      intents.set(walker, intent);
      stepAside(walker, intent, pair[1 - i]);
    }
  }
  for (const [walker, { x, y, aside }] of intents) {
    const turn = Math.max(-3, Math.min(3, aside));
    walker.x -= (y - walker.from[1]) * turn;
    walker.y += (x - walker.from[0]) * turn;
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [a, b] of pairs) separate(a, b);
    for (const [walker, intent] of intents) confine(walker, intent);
  }
  for (const walker of walkers) {
    const { state, from, dt } = walker;
    const { x, y } = intents.get(walker) ?? walker;
    const [dx, dy] = [x - from[0], y - from[1]];
    const isHeldUp = (walker.x - from[0]) * dx + (walker.y - from[1]) * dy < 0.4 * (dx * dx + dy * dy);
    const heldUp = Math.max(0, state.heldUp + (isHeldUp ? dt : -dt / 2));
    // Once it squeezes it goes on for a while, or it would stop halfway through the other.
    const startsSqueezing = heldUp > SQUEEZE_AFTER && state.heldUp <= SQUEEZE_AFTER;
    state.heldUp = Math.min(heldUp + (startsSqueezing ? 0.25 : 0), MOST_HELD_UP);
  }
  settle(world, walkers, pairs);
}
