// A* over the ports of chunks, whose own graphs give the ways between them.
import { hypot } from '../../base/math/deterministic';
import type { Chunk, Chunks, Fan, Link, Port } from './chunks';
import type { Waypoint } from './corners';
import type { Tree } from './graph';
import { Heap } from './heap';

/** `limit` is on the nodes of the chunks that a search enters, which count the same whether or not they were built before. */
interface Effort {
  limit: number;
  /** What it expects a unit of the way ahead to cost, in place of the least that it can. That finds a longer way sooner. */
  expectedCost?: number;
}

const FIRST_TRY: Effort = { limit: 250_000 };
const FROM_GOAL: Effort = { limit: 20_000 };
const LAST_TRY: Effort = { limit: 1_000_000, expectedCost: 1.2 };
/** What a chunk counts as beyond its nodes. */
const CHUNK_WEIGHT = 50;

const TOO_FAR = 'too far';

/** The place of a port among the nodes of one of its two chunks. */
function nodeOf(chunks: Chunks, chunk: Chunk, { border, index }: Port): number {
  const isOwn = border.column === chunk.column && border.row === chunk.row;
  return chunks.crossingOf(chunk).starts[border.axis + (isOwn ? 0 : 2)] + index;
}

function fanOf(chunks: Chunks, chunk: Chunk, tree: Tree, own?: Port): Fan {
  const { ports, graph, starts } = chunks.crossingOf(chunk);
  const fan: Fan = { chunk, tree, first: undefined };
  for (const [node, port] of ports.entries()) {
    if (port === own || tree.costs[node] === Infinity) continue;
    fan.first = { fan, port, cost: tree.costs[node], node, leadsBehind: node < starts[2], next: fan.first };
  }
  chunk.weight = graph.nodes.length + CHUNK_WEIGHT;
  return fan;
}

function fanOfPort(chunks: Chunks, port: Port, back: number): Fan {
  const { axis, column, row } = port.border;
  const chunk = chunks.chunk(column - back * (1 - axis), row - back * axis);
  const fan = fanOf(chunks, chunk, chunks.crossingOf(chunk).graph.treeOfNode(nodeOf(chunks, chunk, port)), port);
  port[back ? 'behind' : 'ahead'] = fan;
  return fan;
}

/** The last port of the best way, which is undefined if no way beats `known`. */
function lastPort(
  chunks: Chunks,
  start: Fan,
  goal: Fan,
  { x, y }: Waypoint,
  known: number,
  { limit, expectedCost = chunks.ground.leastCost }: Effort,
): Port | typeof TOO_FAR | undefined {
  const stamp = ++chunks.searches;
  const open = new Heap<Port>();
  const relax = (fan: Fan, previous: Port | undefined, base: number): void => {
    for (let link = fan.first; link; link = link.next) {
      const cost = base + link.cost;
      const { port } = link;
      if (port.stamp === stamp && (cost >= port.cost || port.isDone)) continue;
      port.stamp = stamp;
      port.isDone = false;
      port.cost = cost;
      port.previous = previous;
      port.through = link;
      open.push(port, cost + expectedCost * hypot(port.x - x, port.y - y));
    }
  };
  let best = known;
  let last: Port | undefined;
  relax(start, undefined, 0);
  for (let weight = 0; open.size > 0 && open.leastKey < best; ) {
    const port = open.pop();
    if (port.isDone) continue;
    port.isDone = true;
    // The port before it has already reached the rest of the chunk that it came through, at no greater cost.
    const fan = (port.through as Link).leadsBehind
      ? (port.behind ?? fanOfPort(chunks, port, 1))
      : (port.ahead ?? fanOfPort(chunks, port, 0));
    if (fan.chunk === goal.chunk) {
      const cost = port.cost + goal.tree.costs[nodeOf(chunks, goal.chunk, port)];
      if (cost < best) [best, last] = [cost, port];
    }
    if (fan.chunk.stamp !== stamp) weight += fan.chunk.weight;
    if (weight > limit) return TOO_FAR;
    fan.chunk.stamp = stamp;
    relax(fan, port, port.cost);
  }
  return last;
}

function search(chunks: Chunks, from: Waypoint, to: Waypoint, effort: Effort): Waypoint[] | typeof TOO_FAR | undefined {
  const [start, goal] = [from, to].map((point) => {
    const chunk = chunks.chunkAt(point.x, point.y);
    return fanOf(chunks, chunk, chunks.crossingOf(chunk).graph.treeOfPoint(point));
  });
  const { graph } = chunks.crossingOf(goal.chunk);
  const isOneChunk = start.chunk === goal.chunk;
  // The way meets the goal's tree at the node `joint`, which is -1 for a straight line.
  let [known, joint] = [isOneChunk ? graph.costBetween(from, to) : Infinity, -1];
  for (let i = 0; isOneChunk && i < graph.nodes.length; i++)
    if (start.tree.costs[i] + goal.tree.costs[i] < known)
      [known, joint] = [start.tree.costs[i] + goal.tree.costs[i], i];
  const last = lastPort(chunks, start, goal, to, known, effort);
  if (last === TOO_FAR) return last;
  if (last) joint = nodeOf(chunks, goal.chunk, last);
  else if (known === Infinity) return undefined;

  // It is put together from the goal backward.
  const way = joint < 0 ? [] : [graph.nodes[joint]];
  graph.trace(goal.tree, joint, way);
  way.push(to);
  way.reverse();
  if (!last) graph.trace(start.tree, joint, way);
  for (let port = last; port; port = port.previous) {
    const { fan, node } = port.through as Link;
    chunks.crossingOf(fan.chunk).graph.trace(fan.tree, node, way);
  }
  way.push(from);
  return way.reverse();
}

/** A way between two free points. Undefined if there is none, or if it would take too long to find. */
export function findWay(chunks: Chunks, from: Waypoint, to: Waypoint): Waypoint[] | undefined {
  const near = search(chunks, from, to, FIRST_TRY);
  if (near !== TOO_FAR) return near;
  // A goal that is shut in is soon found out from its own side.
  const back = search(chunks, to, from, FROM_GOAL);
  if (back !== TOO_FAR) return back?.reverse();
  const far = search(chunks, from, to, LAST_TRY);
  return far === TOO_FAR ? undefined : far;
}
