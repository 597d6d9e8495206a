import { hypot } from '../../base/math/deterministic';
import type { Chunks } from './chunks';
import type { Waypoint } from './corners';

const turn = (a: Waypoint, b: Waypoint, c: Waypoint): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** Whether `b` is a corner whose obstacle lies inside the bend, so that the path cannot be pulled tighter there. */
function isTaut(a: Waypoint, b: Waypoint, c: Waypoint): boolean {
  const inX = -b.fromX - b.toX;
  const inY = -b.fromY - b.toY;
  const bend = turn(a, b, c);
  return ((b.x - a.x) * inY - (b.y - a.y) * inX) * bend > 0 && ((c.x - b.x) * inY - (c.y - b.y) * inX) * bend > 0;
}

export function costOfWay(chunks: Chunks, way: readonly Waypoint[]): number {
  let total = 0;
  for (let i = 1; i < way.length && total < Infinity; i++)
    total += chunks.costOfLine(way[i - 1].x, way[i - 1].y, way[i].x, way[i].y);
  return total;
}

/** The corners that a string from `a` to `c` catches on, when it is let go of at `b`. */
function wrapped(chunks: Chunks, a: Waypoint, b: Waypoint, c: Waypoint): Waypoint[] {
  const side = Math.sign(turn(a, b, c));
  const graphs = new Set<readonly Waypoint[]>();
  for (const [from, to] of [
    [a, b],
    [b, c],
    [a, c],
  ])
    chunks.forEachAlong(from.x, from.y, to.x, to.y, (chunk) =>
      Boolean(graphs.add(chunks.crossingOf(chunk).graph.nodes)),
    );
  const [first, second] = [hypot(b.x - a.x, b.y - a.y), hypot(c.x - b.x, c.y - b.y)];
  const inside: Waypoint[] = [];
  for (const nodes of graphs) {
    for (const node of nodes) {
      if (node.reach === 0 || side * turn(c, a, node) <= 0) continue;
      // An apex stands off its arc, so a line may pass between the two.
      const slack = -node.reach / 4;
      if (side * turn(a, b, node) >= slack * first && side * turn(b, c, node) >= slack * second) inside.push(node);
    }
  }
  const chain: Waypoint[] = [];
  for (let at = a; chain.length < inside.length; ) {
    let next = c;
    for (const node of inside) if (side * turn(at, next, node) < -1e-9 && !chain.includes(node)) next = node;
    if (next === c) break;
    chain.push(next);
    at = next;
  }
  return chain;
}

/** Pulls a way tight, wherever that makes it no dearer. It takes out the bends that the borders of chunks left in it. */
export function smoothed(chunks: Chunks, way: readonly Waypoint[]): Waypoint[] {
  const done = [way[0]];
  const ahead = way.slice(1).reverse();
  // Each wrap shortens the way, but by ever less, so they are counted.
  let wraps = 2 * way.length;
  while (ahead.length > 1) {
    const [a, b, c] = [done[done.length - 1], ahead.pop() as Waypoint, ahead[ahead.length - 1]];
    let better: Waypoint[] | undefined;
    if (!isTaut(a, b, c)) {
      const [cost, straight] = [costOfWay(chunks, [a, b, c]), costOfWay(chunks, [a, c])];
      if (straight <= cost + 1e-6) better = [];
      else if (wraps-- > 0) {
        const chain = wrapped(chunks, a, b, c);
        if (chain.length > 0 && costOfWay(chunks, [a, ...chain, c]) < cost - 1e-6) better = chain;
      }
    }
    if (!better) done.push(b);
    else ahead.push(...better.reverse(), ...(done.length > 1 ? [done.pop() as Waypoint] : []));
  }
  return [...done, ...ahead];
}
