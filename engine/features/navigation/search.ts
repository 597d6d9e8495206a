// A* over the ports of chunks, whose own graphs give the ways between them.
import { hypot } from '../../base/math/deterministic';
import type { Chunk, Chunks, Port } from './chunks';
import type { Waypoint } from './corners';
import { Heap } from './heap';

/** Limits on the nodes of the chunks that a search enters. They count the same whether or not those were built before. */
const FIRST_TRY = 150_000;
const LAST_TRY = 1_000_000;
/** What a chunk counts as beyond its nodes. */
const CHUNK_WEIGHT = 50;

const TOO_FAR = 'too far';

/** The place of a port among the nodes of one of its two chunks. */
function nodeOf(chunks: Chunks, chunk: Chunk, { border, index }: Port): number {
  const isOwn = border.column === chunk.column && border.row === chunk.row;
  return chunks.crossingOf(chunk).starts[border.axis + (isOwn ? 0 : 2)] + index;
}

function search(chunks: Chunks, from: Waypoint, to: Waypoint, limit: number): Waypoint[] | typeof TOO_FAR | undefined {
  const stamp = ++chunks.searches;
  const { leastCost } = chunks.ground;
  const [first, last] = [chunks.chunkAt(from.x, from.y), chunks.chunkAt(to.x, to.y)];
  const [firstGraph, lastGraph] = [chunks.crossingOf(first).graph, chunks.crossingOf(last).graph];
  const [fromStart, fromGoal] = [firstGraph.treeOfPoint(from), lastGraph.treeOfPoint(to)];
  const open = new Heap<Port>();
  const relax = (chunk: Chunk, costs: Float64Array, previous: Port | undefined): void => {
    const { ports } = chunks.crossingOf(chunk);
    const base = previous ? previous.cost : 0;
    for (let i = 0; i < ports.length; i++) {
      const cost = base + costs[i];
      if (cost === Infinity) continue;
      const port = ports[i];
      if (port.stamp === stamp && (port.isDone || cost >= port.cost)) continue;
      port.stamp = stamp;
      port.isDone = false;
      port.cost = cost;
      port.previous = previous;
      port.through = chunk;
      open.push(port, cost + leastCost * hypot(port.point.x - to.x, port.point.y - to.y));
    }
  };

  // The best way so far meets the goal's tree at the node `joint`, which is -1 for a straight line.
  let [best, joint] = [first === last ? firstGraph.costBetween(from, to) : Infinity, -1];
  let exit: Port | undefined;
  for (let i = 0; first === last && i < firstGraph.nodes.length; i++)
    if (fromStart.costs[i] + fromGoal.costs[i] < best) [best, joint] = [fromStart.costs[i] + fromGoal.costs[i], i];

  relax(first, fromStart.costs, undefined);
  for (let weight = 0; open.size > 0 && open.leastKey < best; ) {
    const port = open.pop();
    if (port.isDone) continue;
    port.isDone = true;
    const { axis, column, row } = port.border;
    for (let back = 0; back < 2; back++) {
      const chunk = chunks.chunk(column - back * (1 - axis), row - back * axis);
      const { graph } = chunks.crossingOf(chunk);
      const node = nodeOf(chunks, chunk, port);
      if (chunk === last && port.cost + fromGoal.costs[node] < best)
        [best, joint, exit] = [port.cost + fromGoal.costs[node], node, port];
      // The port before it has already reached the rest of that chunk at no greater cost.
      if (chunk === port.through) continue;
      if (chunk.stamp !== stamp) weight += graph.nodes.length + CHUNK_WEIGHT;
      chunk.stamp = stamp;
      relax(chunk, graph.treeOfNode(node).costs, port);
    }
    if (weight > limit) return TOO_FAR;
  }
  if (best === Infinity) return undefined;

  const backward = [to, ...lastGraph.trace(fromGoal, joint).reverse()];
  if (!exit) backward.push(...firstGraph.trace(fromStart, joint).slice(1));
  for (let port = exit; port; port = port.previous) {
    const chunk = port.through as Chunk;
    const { graph } = chunks.crossingOf(chunk);
    const tree = port.previous ? graph.treeOfNode(nodeOf(chunks, chunk, port.previous)) : fromStart;
    backward.push(...graph.trace(tree, nodeOf(chunks, chunk, port)).slice(1));
  }
  return [...backward, from].reverse();
}

/** A way between two free points. Undefined if there is none, or if it would take too long to find. */
export function findWay(chunks: Chunks, from: Waypoint, to: Waypoint): Waypoint[] | undefined {
  const near = search(chunks, from, to, FIRST_TRY);
  if (near !== TOO_FAR) return near;
  // A goal that is shut in is soon found out from its own side.
  const back = search(chunks, to, from, FIRST_TRY);
  if (back !== TOO_FAR) return back?.reverse();
  const far = search(chunks, from, to, LAST_TRY);
  return far === TOO_FAR ? undefined : far;
}
