import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { movedBy, widenedBy } from '../../../base/math/bounds';
import type { Vec2 } from '../../../base/math/quaternion';
import { dot, minus, times, unit } from '../../../base/math/vec2';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import { currentBody, rebuildStale } from '../bodies';
import { collidersIn, ownShapeOf, shapeOf, turnOf } from '../collider-shapes';
import { barrierOf, boundsOfConvex, type Convex, castBetween, placedConvex, separation } from '../convex';
import { canCollide } from '../groups';
import { aboveOf, type Body, type CollisionObject, LEAST_TOP, PHYSICS, solverOf, toVec2 } from '../state';

/** Pixels. A dynamic body at rest sinks in by less than this. */
const SINK = 1;
/** Pixels. A body that is no further above a shape stands on it. */
const UNDERFOOT = 1.5;
/** Seconds. A body that has not got through by then is held up by something else. */
const DROP_TIME = 0.5;

function standsOnOneWay(world: World, entity: Entity, body: Body): boolean {
  const { space } = solverOf(world);
  const { oneWay, owners } = world.resource(PHYSICS);
  const origin = minus([body.seen[4], body.seen[5]], toVec2(space.getRigidBody(body.handle).translation()));
  return body.lead.state.colliders.some((handle) => {
    const shape = shapeOf(world, space.getCollider(handle));
    return collidersIn(world, widenedBy(movedBy(boundsOfConvex(shape), origin), UNDERFOOT)).some((other) => {
      const owner = owners.get(other.handle) as CollisionObject;
      if (!oneWay.has(other.handle) || owner.entity === entity || !canCollide(world, body.lead.data, owner.data))
        return false;
      const { distance, normal } = separation(barrierOf(shapeOf(world, other), shape), origin);
      return distance > -SINK && distance < UNDERFOOT && dot(normal, aboveOf(world)) > 0.1;
    });
  });
}

/** Lets a body or a character mover fall through the one-way shapes that it stands on. False if there are none. */
export function dropThrough(world: World, entity: Entity): boolean {
  world.requireAlive(entity);
  rebuildStale(world);
  const rigid = currentBody(world, entity);
  if (!rigid) throw new Error(`${world.idOf(entity)} has no enabled collision object.`);
  const { bodies, dropping } = world.resource(PHYSICS);
  if (!standsOnOneWay(world, entity, bodies.get(entity) as Body)) return false;
  dropping.set(entity, DROP_TIME);
  rigid.wakeUp();
  return true;
}

/** A drop ends as soon as the body has sunk into its platform, so that it lands on the next, however near that is. */
export function endDrops(world: World, dt: number): void {
  const { bodies, dropping } = world.resource(PHYSICS);
  for (const [entity, seconds] of dropping) {
    const body = bodies.get(entity);
    if (body && seconds > 0 && standsOnOneWay(world, entity, body)) dropping.set(entity, seconds - dt);
    else dropping.delete(entity);
  }
}

type Handle = RAPIER.ColliderHandle;

/** Decides, while the solver steps, which contacts with one-way shapes hold. It reads all that it needs of Rapier first. */
export class OneWayContacts {
  private readonly world: World;
  private readonly above: Vec2;
  /** The position and turn at the step's start of the kinematic bodies with one-way shapes, whose objects are ahead of them. */
  private readonly poses = new Map<Body, [Vec2, Vec2]>();

  constructor(world: World) {
    this.world = world;
    this.above = aboveOf(world);
    const { space, shapesInBodies } = solverOf(world);
    const { owners, oneWay, bodies, sunken } = world.resource(PHYSICS);
    owners.forEach(({ entity, data }, handle) => {
      const body = bodies.get(entity) as Body;
      if (data.bodyType === 'trigger') return;
      const collider = space.getCollider(handle);
      if (body.kind === 'kinematic' && oneWay.has(handle) && !this.poses.has(body)) {
        const rigid = space.getRigidBody(body.handle);
        this.poses.set(body, [toVec2(rigid.translation()), turnOf(rigid.rotation())]);
      }
      if (shapesInBodies.has(collider)) return;
      const [at, angle] = [collider.translationWrtParent() as RAPIER.Vector, collider.rotationWrtParent() ?? 0];
      shapesInBodies.set(collider, placedConvex(ownShapeOf(world, collider), toVec2(at), turnOf(angle)));
    });
    for (const [key, pair] of sunken) if (!pair.every((handle) => owners.has(handle))) sunken.delete(key);
  }

  /** Whether a one-way collider stops another. A body that is partly inside it passes as a whole. */
  blocks(platform: Handle, other: Handle): boolean {
    const { owners, dropping, sunken } = this.world.resource(PHYSICS);
    const part = owners.get(other) as CollisionObject;
    const key = `${platform} ${other}`;
    const standing = dropping.has(part.entity) ? 'inside' : this.standingOf(platform, other);
    const isCaught = (each: Handle): boolean => each !== other && this.standingOf(platform, each) === 'inside';
    const blocks = (standing === 'above' || standing === 'sunken') && !part.state.colliders.some(isCaught);
    if (blocks && standing === 'sunken') sunken.set(key, [platform, other]);
    else sunken.delete(key);
    return blocks;
  }

  /** After the step. The next one then knows from where a body has come. */
  finish(): void {
    const { bodies, dropping } = this.world.resource(PHYSICS);
    bodies.forEach((body, entity) => {
      // One that is dropping must not seem to have just landed.
      if (body.kind !== 'static') body.cameFrom = dropping.has(entity) ? undefined : this.poseOf(body)[0];
    });
  }

  private standingOf(platform: Handle, other: Handle): 'above' | 'sunken' | 'beside' | 'inside' {
    const barrier = barrierOf(this.placed(platform), this.placed(other));
    const { distance, normal } = separation(barrier, [0, 0]);
    // A fast body that is still far off may come down on the top at a slant.
    const isOnTop = dot(normal, this.above) >= (distance > 2 * SINK ? 0.01 : LEAST_TOP);
    if (distance >= -SINK) return isOnTop ? 'above' : 'beside';
    if (isOnTop && this.world.resource(PHYSICS).sunken.has(`${platform} ${other}`)) return 'sunken';
    const before = minus(this.lastMoveOf(platform), this.lastMoveOf(other));
    const isFromOutside = separation(barrier, before).distance >= -SINK;
    const entry = isFromOutside ? castBetween(barrier, before, [0, 0]) : undefined;
    return entry && dot(entry.normal, this.above) >= LEAST_TOP ? 'sunken' : 'inside';
  }

  private bodyOf(handle: Handle): Body {
    const { bodies, owners } = this.world.resource(PHYSICS);
    return bodies.get((owners.get(handle) as CollisionObject).entity) as Body;
  }

  private poseOf(body: Body): [Vec2, Vec2] {
    const { seen, stretch } = body;
    return this.poses.get(body) ?? [[seen[4], seen[5]], unit(times([seen[0], seen[1]], stretch[0]))];
  }

  private placed(handle: Handle): Convex {
    const { space, shapesInBodies } = solverOf(this.world);
    return placedConvex(shapesInBodies.get(space.getCollider(handle)) as Convex, ...this.poseOf(this.bodyOf(handle)));
  }

  private lastMoveOf(handle: Handle): Vec2 {
    const body = this.bodyOf(handle);
    return body.cameFrom ? minus(this.poseOf(body)[0], body.cameFrom) : [0, 0];
  }
}
