import { hypot } from '../../base/math/deterministic';
import type { Chunks } from './chunks';
import { isTangent, type Waypoint } from './corners';
import { Heap } from './heap';
import { costOfWay } from './smoothing';

const MAX_CHUNKS = 64;
const MAX_NODES = 200;

const apart = (a: Waypoint, b: Waypoint): number => hypot(a.x - b.x, a.y - b.y);

/** The corners that a way of at most this length could pass. Undefined if there are too many. */
function nodesWithin(chunks: Chunks, from: Waypoint, to: Waypoint, length: number): Waypoint[] | undefined {
  // The bounds of the ellipse that has the two ends as its foci.
  const [[minColumn, maxColumn], [minRow, maxRow]] = [
    [from.x + to.x, from.y - to.y],
    [from.y + to.y, from.x - to.x],
  ].map(([sum, across]) =>
    [-1, 1].map((side) => chunks.indexAt((sum + side * Math.sqrt(Math.max(0, length * length - across * across))) / 2)),
  );
  if (length > MAX_CHUNKS * chunks.side || (maxColumn - minColumn + 1) * (maxRow - minRow + 1) > MAX_CHUNKS)
    return undefined;
  const nodes: Waypoint[] = [];
  for (let column = minColumn; column <= maxColumn; column++) {
    for (let row = minRow; row <= maxRow; row++) {
      const { graph, ports } = chunks.crossingOf(chunks.chunk(column, row));
      for (const node of graph.nodes.slice(ports.length))
        if (apart(from, node) + apart(node, to) < length && chunks.isWithinBounds(node.x, node.y)) nodes.push(node);
      if (nodes.length > MAX_NODES) return undefined;
    }
  }
  return nodes;
}

/**
 * A way through the ports of chunks may take the wrong side of an obstacle, which shows on a short one. Where few
 * corners could be on a cheaper way, this searches among them alone.
 */
export function refinePath(chunks: Chunks, way: Waypoint[]): Waypoint[] {
  const [from, to] = [way[0], way[way.length - 1]];
  const { leastCost } = chunks.ground;
  if (way.length > MAX_NODES) return way;
  const known = costOfWay(chunks, way);
  const length = way.reduce((sum, point, i) => sum + apart(point, way[Math.max(0, i - 1)]), 0);
  // Cheap ground lets a better way be far longer. If that is too much to search, those that are no longer are tried.
  const between =
    nodesWithin(chunks, from, to, known / leastCost) ??
    (known / leastCost > length + 1e-6 ? nodesWithin(chunks, from, to, length) : undefined);
  if (!between) return way;
  const nodes = [from, to, ...between];
  const estimates = nodes.map((node) => leastCost * apart(node, to));
  const costs = nodes.map((_, i): number => (i === 0 ? 0 : Infinity));
  const previous = nodes.map(() => -1);
  costs[1] = known - 1e-6;
  const open = new Heap<number>();
  for (open.push(0, estimates[0]); open.size > 0 && open.leastKey < costs[1]; ) {
    const key = open.leastKey;
    const at = open.pop();
    const a = nodes[at];
    for (let i = 1; key <= costs[at] + estimates[at] && i < nodes.length; i++) {
      if (!isTangent(a, nodes[i])) continue;
      const bound = Math.min(costs[i] - 1e-9, costs[1] - estimates[i]);
      if (costs[at] + leastCost * apart(a, nodes[i]) >= bound) continue;
      const cost = costs[at] + chunks.costOfLine(a.x, a.y, nodes[i].x, nodes[i].y);
      if (cost >= bound) continue;
      costs[i] = cost;
      previous[i] = at;
      open.push(i, cost + estimates[i]);
    }
  }
  const backward: Waypoint[] = [];
  for (let at = 1; at >= 0; at = previous[at]) backward.push(nodes[at]);
  return backward.length > 1 ? backward.reverse() : way;
}
