// Rapier sees a trigger only where a body is at each step. This finds those that a body has passed between two steps.
import type { Bounds } from '../../base/math/affine';
import { boundsAround, movedBy, overlaps, placedBounds, unionOf } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import { dot, lengthOf, minus, plus } from '../../base/math/vec2';
import type { World } from '../../world/world';
import { enabledParts } from './bodies';
import { buildChunksAlong } from './chunks/chunks';
import { collidersIn, shapeOf } from './collider-shapes';
import { barrierOf, boundsOfConvex, castBetween, separation } from './convex';
import { canCollide } from './groups';
import { type Body, type CollisionObject, PHYSICS, solverOf, toVec2 } from './state';

/** With no more trigger shapes than this, testing their bounds is quicker than asking Rapier about each fast body. */
const FEW_SENSORS = 32;

/** For each collision object, those that it has passed right through in this step, where one of the two is a trigger. */
export type Crossings = Map<CollisionObject, Set<CollisionObject>>;

/** The corners of the way that a body's origin has come, which ends where it is. */
type Path = Vec2[];

const hasTriggerChunks = (world: World): boolean =>
  [...world.resource(PHYSICS).chunked].some(({ data }) => data.bodyType === 'trigger');

export const hasTriggers = (world: World): boolean =>
  world.resource(PHYSICS).sensors.size > 0 || hasTriggerChunks(world);

const isSame = (a: Vec2, b: Vec2): boolean => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < 0.05;

/**
 * A script moves a kinematic body and puts it somewhere else by the same call. One leap alone is taken for the second,
 * as when a hero starts again. If the next step goes on that way it was a move after all, and is swept then.
 */
function pathOfKinematic(body: Body, from: Vec2, to: Vec2): Path | undefined {
  const { route, lastMove } = body;
  const move = minus(to, from);
  const isNew = lastMove === undefined;
  const goesOn = !isNew && dot(move, lastMove.by) > 0 && lengthOf(move) <= 4 * lengthOf(lastMove.by);
  const isRouted = route !== undefined && isSame(route[route.length - 1], to);
  const isSwept = isRouted || isNew || goesOn || body.lead.data.bullet;
  body.route = undefined;
  body.lastMove = { by: move, isSwept };
  // A mover's route begins wherever a script has put it.
  if (isRouted) return route;
  const wasPutOff = goesOn && !lastMove.isSwept && lengthOf(lastMove.by) <= 4 * lengthOf(move);
  if (wasPutOff) return [minus(from, lastMove.by), from, to];
  return isSwept ? [from, to] : undefined;
}

/** It has gone more than half of its own thickness, so its two places may not cover all that lies between them. */
function isFast({ bounds }: Body, dx: number, dy: number): boolean {
  return (
    !!bounds && 2 * (Math.abs(dx) + Math.abs(dy)) > Math.min(bounds.right - bounds.left, bounds.top - bounds.bottom)
  );
}

/** Follows the bodies through one step. Make it before the solver steps. */
export class CrossingWatch {
  private readonly world: World;
  /** The x and y of each body in turn. */
  private readonly starts: number[] = [];

  constructor(world: World) {
    this.world = world;
    const { space } = solverOf(world);
    for (const { kind, seen, handle } of world.resource(PHYSICS).bodies.values()) {
      if (kind === 'kinematic') this.starts.push(...toVec2(space.getRigidBody(handle).translation()));
      else this.starts.push(seen[4], seen[5]);
    }
  }

  /** Call it once the objects have followed their bodies, and before the movers move. */
  finish(): Crossings {
    const { world, starts } = this;
    const paths = new Map<Body, Path>();
    let i = 0;
    for (const body of world.resource(PHYSICS).bodies.values()) {
      const [x, y] = [starts[i++], starts[i++]];
      const { seen, kind } = body;
      if (kind === 'static' || (kind === 'dynamic' && !isFast(body, seen[4] - x, seen[5] - y))) continue;
      const hasStayed = Math.fround(seen[4]) === x && Math.fround(seen[5]) === y && !body.route;
      if (hasStayed && body.lastMove?.by[0] === 0 && body.lastMove.by[1] === 0) continue;
      const ends: [Vec2, Vec2] = [[x, y], hasStayed ? [x, y] : [seen[4], seen[5]]];
      const path = kind === 'kinematic' ? pathOfKinematic(body, ...ends) : ends;
      if (path?.some((point) => isFast(body, ...minus(point, ends[1])))) paths.set(body, path);
    }
    const crossings: Crossings = new Map();
    const zones = paths.size > 0 ? this.sensorBounds(paths) : undefined;
    for (const [body, path] of paths) {
      const area = sweptBounds(placedBounds(body.seen, body.bounds as Bounds), path);
      if (zones?.some((zone) => overlaps(zone, area)) ?? true) this.sweep(body, paths, crossings);
    }
    return crossings;
  }

  /** Undefined when there are too many, or when tiles that are triggers may not have been built yet. */
  private sensorBounds(paths: Map<Body, Path>): Bounds[] | undefined {
    const { world } = this;
    const { sensors, owners, bodies } = world.resource(PHYSICS);
    if (sensors.size > FEW_SENSORS || hasTriggerChunks(world)) return undefined;
    return Array.from(sensors, (handle) => {
      const path = paths.get(bodies.get((owners.get(handle) as CollisionObject).entity) as Body);
      const bounds = boundsOfConvex(shapeOf(world, solverOf(world).space.getCollider(handle)));
      return path ? sweptBounds(bounds, path) : bounds;
    });
  }

  private sweep(body: Body, paths: Map<Body, Path>, crossings: Crossings): void {
    const { world } = this;
    const { owners, bodies } = world.resource(PHYSICS);
    const path = paths.get(body) as Path;
    const end = path[path.length - 1];
    for (const part of enabledParts(world, body.lead.entity)) {
      const isWanted = ({ entity, data }: CollisionObject): boolean =>
        entity !== part.entity &&
        (data.bodyType === 'trigger' || part.data.bodyType === 'trigger') &&
        canCollide(world, part.data, data);
      for (const handle of part.state.chunks ? [] : part.state.colliders) {
        const shape = shapeOf(world, solverOf(world).space.getCollider(handle));
        const bounds = boundsOfConvex(shape);
        buildChunksAlong(world, path[0], end, isWanted, movedBy(bounds, minus([0, 0], end)));
        for (const collider of collidersIn(world, sweptBounds(bounds, path))) {
          const other = owners.get(collider.handle) as CollisionObject;
          if (!isWanted(other)) continue;
          const barrier = barrierOf(shapeOf(world, collider), shape);
          const way = relativePath(path, paths.get(bodies.get(other.entity) as Body));
          // Rapier tells of an overlap at either end.
          if ([way[0], way[way.length - 1]].some((point) => separation(barrier, point).distance <= 0)) continue;
          if (!way.some((point, k) => k > 0 && castBetween(barrier, way[k - 1], point))) continue;
          crossings.set(part, (crossings.get(part) ?? new Set()).add(other));
          crossings.set(other, (crossings.get(other) ?? new Set()).add(part));
        }
      }
    }
  }
}

/** Around all the places along a path of something that has these bounds at its end. */
function sweptBounds(bounds: Bounds, path: Path): Bounds {
  const [x, y] = path[path.length - 1];
  const { left, bottom, right, top } = boundsAround(path) as Bounds;
  return unionOf(movedBy(bounds, [left - x, bottom - y]), movedBy(bounds, [right - x, top - y]));
}

/** A path as another body sees it, ending at 0, 0. Where both move, each is taken to go straight. */
function relativePath(path: Path, other: Path | undefined): Path {
  const own = path.map((point) => minus(point, path[path.length - 1]));
  return other ? [plus(own[0], minus(other[other.length - 1], other[0])), [0, 0]] : own;
}
