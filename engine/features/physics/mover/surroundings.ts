import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { Bounds } from '../../../base/math/affine';
import { movedBy, overlaps, unionOf, widenedBy } from '../../../base/math/bounds';
import type { Vec2 } from '../../../base/math/quaternion';
import { dot, lengthOf, times } from '../../../base/math/vec2';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { collidersIn, shapeOf } from '../collider-shapes';
import { type Barrier, barrierOf, boundsOfConvex, type Convex, cast, GRAZE, separation, type Touch } from '../convex';
import { canCollide } from '../groups';
import { aboveOf, type Body, type CollisionObject, LEAST_TOP, PHYSICS, toVec2, toVector } from '../state';

/** In pixels. Half a pixel of art would be rounded up on two sides of a character, and show as a gap. */
const [SKIN, PIXEL_ART_SKIN] = [0.5, 0.375];
/** Pixels searched beyond what a sweep needs, so that the next few need no search. */
const SPARE = 4;

/** A collider as one character meets it. Most of those near it are never touched, so the barrier is made when needed. */
export class Obstacle {
  readonly collider: RAPIER.Collider;
  readonly entity: Entity;
  readonly body: Body;
  readonly isOneWay: boolean;
  /** Of the barrier. */
  readonly bounds: Bounds;
  /** The body's matrix when this was made. A static body gets a new one whenever it moves. */
  readonly seen: number[];
  private readonly shapes: [obstacle: Convex, moving: Convex];
  private made: Barrier | undefined;

  constructor(world: World, collider: RAPIER.Collider, moving: Convex, size: Bounds) {
    const { owners, bodies, oneWay } = world.resource(PHYSICS);
    this.collider = collider;
    this.entity = (owners.get(collider.handle) as CollisionObject).entity;
    this.body = bodies.get(this.entity) as Body;
    this.seen = this.body.seen;
    this.isOneWay = oneWay.has(collider.handle);
    this.shapes = [shapeOf(world, collider), moving];
    const { left, bottom, right, top } = boundsOfConvex(this.shapes[0]);
    this.bounds = {
      left: left - size.right,
      bottom: bottom - size.top,
      right: right - size.left,
      top: top - size.bottom,
    };
  }

  get barrier(): Barrier {
    this.made ??= barrierOf(...this.shapes);
    return this.made;
  }
}

export interface Hit extends Touch {
  /** How far the shape can go and stop short by its skin. Negative when it is already closer. */
  distance: number;
  obstacle: Obstacle;
}

/** For each character's collider, the obstacles of its last step. Those that have not moved are used again. */
const lastObstacles = new WeakMap<RAPIER.Collider, { angle: number; obstacles: Map<RAPIER.Collider, Obstacle> }>();

/** The solid shapes about one collider, for one step. Positions are those of the collider's origin. */
export class Surroundings {
  /** About its origin, turned as in the world. */
  readonly shape: Convex;
  /** In pixels. The shape stops this far short of what it meets. */
  readonly skin: number;
  private readonly world: World;
  private readonly part: CollisionObject;
  private readonly own: RAPIER.Collider;
  private readonly above: Vec2;
  private readonly leastTop: number;
  private readonly obstacles = new Map<RAPIER.Collider, Obstacle>();
  private readonly known: Map<RAPIER.Collider, Obstacle> | undefined;
  private searched: Bounds | undefined;

  /** `leastFloor` is the cosine of the steepest slope that it can stand on. */
  constructor(world: World, part: CollisionObject, own: RAPIER.Collider, leastFloor: number) {
    this.world = world;
    this.part = part;
    this.own = own;
    this.shape = shapeOf(world, own, [0, 0]);
    this.skin = world.game.bundle.settings.pixelArt ? PIXEL_ART_SKIN : SKIN;
    this.above = aboveOf(world);
    this.leastTop = Math.min(LEAST_TOP, leastFloor);
    const [last, angle] = [lastObstacles.get(own), own.rotation()];
    this.known = last?.angle === angle ? last.obstacles : undefined;
    lastObstacles.set(own, { angle, obstacles: this.obstacles });
  }

  /** The obstacles that the shape could touch within `reach` of a position. */
  near([x, y]: Vec2, reach: number): Obstacle[] {
    return this.within(widenedBy({ left: x, bottom: y, right: x, top: y }, reach));
  }

  /** Whether a face with this normal stops a shape that comes from outside it. */
  isSolid({ isOneWay }: Obstacle, normal: Vec2): boolean {
    return !isOneWay || dot(normal, this.above) >= this.leastTop;
  }

  /** All that the shape would meet on a move, nearest first. */
  hits(from: Vec2, move: Vec2): Hit[] {
    const length = lengthOf(move);
    if (length < 1e-6) return [];
    const way = times(move, 1 / length);
    const spot = widenedBy({ left: from[0], bottom: from[1], right: from[0], top: from[1] }, this.skin);
    const hits: Hit[] = [];
    for (const obstacle of this.within(unionOf(spot, movedBy(spot, move)))) {
      const touch = cast(obstacle.barrier, from, way, length + this.skin);
      if (!touch || !this.isSolid(obstacle, touch.normal)) continue;
      if (obstacle.isOneWay && separation(obstacle.barrier, from).distance < -GRAZE) continue;
      hits.push({ distance: touch.distance - this.skin, normal: touch.normal, obstacle });
    }
    return hits.sort((a, b) => a.distance - b.distance);
  }

  /**
   * The distance of a hit straight down on level ground, as Rapier measures it. That differs from the exact one only by
   * rounding, but it sets the height at which a character rests, which stored replays and reports hold to the last digit.
   */
  restingDistance(from: Vec2, way: Vec2, { distance, normal, obstacle }: Hit): number {
    if (dot(way, normal) > 1e-9 - 1) return distance;
    const { own } = this;
    const [still, reach] = [{ x: 0, y: 0 }, distance + 2 * this.skin];
    const hit = obstacle.collider.castShape(
      still,
      own.shape,
      toVector(from),
      own.rotation(),
      toVector(way),
      0,
      reach,
      false,
    );
    return hit && Math.abs(hit.time_of_impact - this.skin - distance) < GRAZE / 2
      ? hit.time_of_impact - this.skin
      : distance;
  }

  private within(area: Bounds): Obstacle[] {
    const { searched } = this;
    const isKnown =
      searched &&
      area.left >= searched.left &&
      area.right <= searched.right &&
      area.bottom >= searched.bottom &&
      area.top <= searched.top;
    if (!isKnown) this.search(widenedBy(area, SPARE));
    const found: Obstacle[] = [];
    for (const obstacle of this.obstacles.values()) if (overlaps(obstacle.bounds, area)) found.push(obstacle);
    return found;
  }

  private search(area: Bounds): void {
    const { world, part, shape } = this;
    const { owners, oneWay, dropping } = world.resource(PHYSICS);
    const size = boundsOfConvex(shape);
    this.searched = area;
    const covered = unionOf(movedBy(size, [area.left, area.bottom]), movedBy(size, [area.right, area.top]));
    for (const collider of collidersIn(world, covered)) {
      const { entity, data } = owners.get(collider.handle) as CollisionObject;
      const isOneWay = oneWay.has(collider.handle);
      if (this.obstacles.has(collider) || entity === part.entity || data.bodyType === 'trigger') continue;
      if (!canCollide(world, part.data, data) || (isOneWay && dropping.has(part.entity))) continue;
      const known = this.known?.get(collider);
      const isCurrent = known?.body.kind === 'static' && known.seen === known.body.seen;
      this.obstacles.set(collider, isCurrent ? known : new Obstacle(world, collider, shape, size));
    }
  }
}

/** In pixels a second, of a kinematic body at a point of the world. 0, 0 for any other. */
export function platformVelocity(space: RAPIER.World, body: Body | undefined, at: Vec2): Vec2 {
  return body?.kind === 'kinematic' ? toVec2(space.getRigidBody(body.handle).velocityAtPoint(toVector(at))) : [0, 0];
}
