import type { Bounds } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { isTangent, pointAt, type Waypoint } from './corners';
import type { Patch } from './ground';
import { Heap } from './heap';
import { costAlong, crosses, freeSpans, isClear, isFree, isNear, span, TOUCH } from './shape';

/** The ports on a border with nothing on it. */
export const PORTS_ON_BORDER = 4;
/** How far beside the edge of a zone a path runs along it. */
const BESIDE = 0.01;

/** The cheapest ways from one place to each node of a graph. */
export interface Tree {
  costs: Float64Array;
  /** The node before each, or -1. */
  previous: Int16Array;
}

/**
 * The distances along a border at which paths may cross it. Each free stretch gets at least one, and where the cost
 * changes there is one on the cheaper side.
 */
export function portPlaces(
  { zones, obstacles }: Patch,
  start: Vec2,
  unit: Vec2,
  side: number,
  radius: number,
): number[] {
  const at = (along: number): Vec2 => [start[0] + unit[0] * along, start[1] + unit[1] * along];
  const cuts = zones.flatMap((zone) => (crosses(zone, ...start, ...unit, 0) ? [...span] : []));
  const besideCuts = [...new Set(cuts)].flatMap((cut) => {
    const [before, after] = [-BESIDE, BESIDE].map((by) => costAlong(zones, ...at(cut + by), ...at(cut + 2 * by)));
    return Math.abs(before - after) < TOUCH ? [] : cut + (before < after ? -BESIDE : BESIDE);
  });
  return freeSpans(obstacles, start, unit, side, radius).flatMap(([from, to]) => {
    const count = Math.ceil(((to - from) / side) * PORTS_ON_BORDER);
    const even = Array.from({ length: count }, (_, i) => from + ((to - from) * (i + 0.5)) / count);
    return [...even, ...besideCuts.filter((cut) => cut > from && cut < to)];
  });
}

/** Points along the edges of cost zones, on their cheaper side, at which a path may enter or skirt them. */
export function zonePoints({ zones, obstacles }: Patch, radius: number, area: Bounds, spacing: number): Waypoint[] {
  const points = new Map<string, Waypoint>();
  const add = (x: number, y: number): void => {
    if (isNear(area, x, y, 0) && isFree(obstacles, x, y, radius)) points.set(`${x},${y}`, pointAt(x, y));
  };
  const [middleX, middleY] = [(area.left + area.right) / 2, (area.bottom + area.top) / 2];
  for (const { corners, cost } of zones) {
    const out = cost > 1 ? BESIDE : -BESIDE;
    for (let i = 0, last = corners.length - 4; i < corners.length; last = i, i += 4) {
      const [x, y, nx, ny] = corners.slice(last, last + 4);
      add(corners[i] + (nx + corners[i + 2]) * out, corners[i + 1] + (ny + corners[i + 3]) * out);
      // An edge may be far longer than the area, so only the part beside the area's middle is gone through.
      const length = hypot(corners[i] - x, corners[i + 1] - y);
      const [middle, width] = [(middleY - y) * nx - (middleX - x) * ny, area.right - area.left];
      const first = Math.max(1, Math.ceil((middle - width) / spacing)) * spacing;
      for (let along = first; along < Math.min(length - spacing / 2, middle + width); along += spacing)
        add(x - ny * along + nx * out, y + nx * along + ny * out);
    }
  }
  return [...points.values()];
}

/** The visibility graph of one chunk. */
export class Graph {
  readonly nodes: readonly Waypoint[];
  private readonly patch: Patch;
  private readonly radius: number;
  /** For each node, its neighbours and the costs of going to them, in turn. */
  private readonly edges: number[][];

  constructor(nodes: readonly Waypoint[], patch: Patch, radius: number) {
    this.nodes = nodes;
    this.patch = patch;
    this.radius = radius;
    this.edges = nodes.map(() => []);
    for (let i = 0; i < nodes.length; i++) {
      for (let j = 0; j < i; j++) {
        if (!isTangent(nodes[i], nodes[j])) continue;
        const cost = this.costBetween(nodes[i], nodes[j]);
        if (cost === Infinity) continue;
        this.edges[i].push(j, cost);
        this.edges[j].push(i, cost);
      }
    }
  }

  /** Of the straight line. Infinite if that is blocked. */
  costBetween(a: Waypoint, b: Waypoint): number {
    const { obstacles, zones } = this.patch;
    return isClear(obstacles, a.x, a.y, b.x, b.y, this.radius) ? costAlong(zones, a.x, a.y, b.x, b.y) : Infinity;
  }

  treeOfNode(index: number): Tree {
    return this.spread([index, 0]);
  }

  treeOfPoint(point: Waypoint): Tree {
    const seeds: number[] = [];
    for (let i = 0; i < this.nodes.length; i++)
      if (isTangent(point, this.nodes[i])) seeds.push(i, this.costBetween(point, this.nodes[i]));
    return this.spread(seeds);
  }

  /** Adds the nodes that come before one in a tree to a way, back to the root. */
  trace({ previous }: Tree, index: number, way: Waypoint[]): void {
    for (let at = index < 0 ? -1 : previous[index]; at >= 0; at = previous[at]) way.push(this.nodes[at]);
  }

  private spread(seeds: readonly number[]): Tree {
    const costs = new Float64Array(this.nodes.length).fill(Infinity);
    const previous = new Int16Array(this.nodes.length).fill(-1);
    const open = new Heap<number>();
    const relax = (edges: readonly number[], from: number, base: number): void => {
      for (let i = 0; i < edges.length; i += 2) {
        const to = edges[i] | 0;
        const cost = base + edges[i + 1];
        if (cost >= costs[to]) continue;
        costs[to] = cost;
        previous[to] = from;
        open.push(to, cost);
      }
    };
    relax(seeds, -1, 0);
    while (open.size > 0) {
      const cost = open.leastKey;
      const at = open.pop();
      if (cost === costs[at]) relax(this.edges[at], at, cost);
    }
    return { costs, previous };
  }
}
