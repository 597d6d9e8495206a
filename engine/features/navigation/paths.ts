import type { Bounds } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import type { World } from '../../world/world';
import { Chunks } from './chunks';
import { pointAt, type Waypoint } from './corners';
import { Ground } from './ground';
import { nearestPoint } from './nearest';
import { refinePath } from './refining';
import type { AgentData } from './schema';
import { findWay } from './search';
import { isFree } from './shape';
import { smoothed } from './smoothing';

/** A path with no radius would slip through the seam between two shapes. */
const LEAST_RADIUS = 0.01;
/** A point this far from walkable ground counts as on it, which allows for rounding in scripts. */
const ROUNDING = 0.02;
/** This many points at the start of a path are always smoothed. */
const LEAST_SMOOTHED = 48;
/** What is kept for other radii is dropped when there are more of them, or more chunks in all, than this. */
const MAX_RADII = 64;
const MAX_CHUNKS = 30_000;

/** Keeps what has been worked out about a world's ground. No result depends on what it has kept. */
export class Navigator {
  readonly ground: Ground;
  private readonly byRadius = new Map<number, Chunks>();
  private countedIn = -1;

  constructor(world: World) {
    this.ground = new Ground(world);
  }

  /** Brings it up to date with its world. */
  update(): void {
    const change = this.ground.update();
    if (change?.isTotal) this.byRadius.clear();
    else if (change) for (const chunks of this.byRadius.values()) chunks.forget(change);
    const { frame } = this.ground.world.game.state;
    if (frame === this.countedIn) return;
    this.countedIn = frame;
    if ([...this.byRadius.values()].reduce((sum, { size }) => sum + size, 0) > MAX_CHUNKS) this.byRadius.clear();
  }

  /** Undefined when no area is wide enough for the radius. */
  chunksFor(wanted: number): Chunks | undefined {
    const radius = Math.max(wanted, LEAST_RADIUS);
    const known = this.byRadius.get(radius);
    if (known || !this.ground.bounds) return known;
    const { left, bottom, right, top }: Bounds = this.ground.bounds;
    if (!(2 * radius <= Math.min(right - left, top - bottom))) return undefined;
    if (this.byRadius.size >= MAX_RADII) this.byRadius.delete([...this.byRadius.keys()][MAX_RADII >> 1]);
    return this.byRadius.set(radius, new Chunks(this.ground, radius)).get(radius);
  }
}

const navigators = new WeakMap<World, Navigator>();

/** The world's navigator, brought up to date. */
export function ownNavigator(world: World): Navigator {
  const navigator = navigators.get(world) ?? new Navigator(world);
  navigators.set(world, navigator);
  navigator.update();
  return navigator;
}

/** A world with no walkable area, such as a global scene, uses that of the level. */
export function navigatorOf(world: World): Navigator {
  const own = ownNavigator(world);
  return own.ground.bounds ? own : ownNavigator(world.game.mainWorld);
}

export const isWalkable = (chunks: Chunks, [x, y]: Vec2): boolean =>
  chunks.isFree(x, y, chunks.radius - LEAST_RADIUS / 2);

/** Where a disc that overlaps a wall or the edge of the area can step out to, with nothing in between. */
function stepOut(chunks: Chunks, point: Vec2): Vec2 | undefined {
  const free = nearestPoint(chunks, point, 1.5 * chunks.radius + ROUNDING);
  if (!free || hypot(free[0] - point[0], free[1] - point[1]) <= ROUNDING) return free;
  // Only the last bit of the line is let off, since a point on the very edge of the area is still in it.
  const part = ROUNDING / hypot(free[0] - point[0], free[1] - point[1]);
  const [x, y] = [point[0] + (free[0] - point[0]) * part, point[1] + (free[1] - point[1]) * part];
  return chunks.costOfLine(...free, x, y, LEAST_RADIUS / 2) < Infinity ? free : undefined;
}

/** Between two points on which the disc can stand. Well beyond `horizon` along it, it is safe but not smooth. */
function wayBetween(chunks: Chunks, from: Vec2, to: Vec2, horizon = Infinity): Waypoint[] | undefined {
  const [start, goal] = [pointAt(...from), pointAt(...to)];
  const least = hypot(to[0] - from[0], to[1] - from[1]) * chunks.ground.leastCost;
  if (chunks.costOfLine(...from, ...to) <= least + 1e-6) return [start, goal];
  const way = findWay(chunks, start, goal);
  if (!way) return undefined;
  let count = 1;
  for (let length = 0; count < way.length && (length < horizon || count < LEAST_SMOOTHED); count++)
    length += hypot(way[count].x - way[count - 1].x, way[count].y - way[count - 1].y);
  const head = smoothed(chunks, way.slice(0, count));
  if (count === way.length) return refinePath(chunks, head);
  way.splice(0, count, ...head);
  return way;
}

/** The goal may be near the edge of the area, but must have room among the obstacles. */
function goalFor(chunks: Chunks, to: Vec2): Vec2 | undefined {
  if (!chunks.isWithinBounds(...to)) return undefined;
  const walls = chunks.chunkAt(...to).patch.obstacles.filter(({ isOutside }) => !isOutside);
  return isFree(walls, ...to, chunks.radius - ROUNDING) ? stepOut(chunks, to) : undefined;
}

/** It starts at `from` and ends at `to`; or with `isNearest`, at the walkable point that is nearest to `to`. */
export function findPath(chunks: Chunks, from: Vec2, to: Vec2, isNearest = false): Vec2[] | undefined {
  const [start, goal] = [stepOut(chunks, from), isNearest ? nearestPoint(chunks, to) : goalFor(chunks, to)];
  const path = start && goal && wayBetween(chunks, start, goal)?.map(({ x, y }): Vec2 => [x, y]);
  if (!path) return undefined;
  const isApart = (a: Vec2, b: Vec2): boolean => hypot(a[0] - b[0], a[1] - b[1]) > ROUNDING;
  const end = isNearest ? goal : to;
  return [from, ...path.slice(isApart(from, start) ? 0 : 1, isApart(end, goal) ? undefined : -1), end];
}

/** An agent that has been put in a wall walks out by the shortest way, and a goal need only be within its reach. */
export function agentPath(chunks: Chunks, from: Vec2, to: Vec2, agent: AgentData): Waypoint[] | undefined {
  const { radius, stopDistance, speed, replanInterval } = agent;
  if (!Number.isFinite(from[0] + from[1] + to[0] + to[1])) return undefined;
  const start = stepOut(chunks, from) ?? nearestPoint(chunks, from, 8 * radius);
  const goal = stepOut(chunks, to) ?? nearestPoint(chunks, to, stopDistance + 1.5 * radius);
  // It searches again long before it has walked that far.
  return start && goal && wayBetween(chunks, start, goal, 2 * (speed * replanInterval + chunks.side));
}
