import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import type { JsonObject } from '../../base/json';
import { DEGREES_TO_RADIANS, RADIANS_TO_DEGREES } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { dot } from '../../base/math/vec2';
import { followsDefold } from '../../compat/defold/rules';
import { checkValues } from '../../document/schema/field-check';
import { liveData } from '../../document/schema/field-values';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { currentBody, rebuildStale } from './bodies';
import { buildChunksAlong } from './chunks/chunks';
import { unindexedColliders } from './collider-shapes';
import { jointKey, removeJoint } from './joints';
import { type MoverState, moverOf, moverState } from './mover/mover-state';
import { collisionObjectType, type JointData, jointType } from './schema';
import { aboveOf, allows, type CollisionObject, LEAST_TOP, PHYSICS, solverOf, toVec2, toVector } from './state';

/** One bad number would spread through the solver to every body that it touches. */
export function finiteVector(name: string, value: Vec2): RAPIER.Vector {
  if (![value?.[0], value?.[1]].every((part) => Number.isFinite(Math.fround(part))))
    throw new Error(`${name} must be finite numbers, not ${value}.`);
  return toVector(value);
}

function requireBody(world: World, entity: Entity): RAPIER.RigidBody {
  world.requireAlive(entity);
  const rigid = currentBody(world, entity);
  if (!rigid) throw new Error(`${world.idOf(entity)} has no enabled collision object.`);
  return rigid;
}

function requireDynamic(world: World, entity: Entity): RAPIER.RigidBody {
  const rigid = requireBody(world, entity);
  if (!rigid.isDynamic())
    throw new Error(`${world.idOf(entity)} is not dynamic. Change its body type, or move the object.`);
  return rigid;
}

/** Whether the object has collision objects that cannot move now, in a game where pushing those is no error. */
export const ignoresMotionCalls = (world: World, entity: Entity): boolean =>
  followsDefold(world.game, 'anyBodyTakesMotion') &&
  !moverOf(world, entity) &&
  world.components.first(entity, collisionObjectType) !== undefined &&
  !currentBody(world, entity)?.isDynamic();

/** In pixels a second, of a body or a character mover. */
export function getVelocity(world: World, entity: Entity): Vec2 {
  const mover = moverOf(world, entity);
  return mover ? [...moverState(mover).velocity] : toVec2(requireBody(world, entity).linvel());
}

export function setVelocity(world: World, entity: Entity, velocity: Vec2): void {
  const vector = finiteVector('A velocity', velocity);
  const mover = moverOf(world, entity);
  if (mover) moverState(mover).velocity = toVec2(vector);
  else requireDynamic(world, entity).setLinvel(vector, true);
}

/** In degrees a second, counter-clockwise. */
export function getAngularVelocity(world: World, entity: Entity): number {
  return requireBody(world, entity).angvel() * RADIANS_TO_DEGREES;
}

export function setAngularVelocity(world: World, entity: Entity, degreesPerSecond: number): void {
  requireDynamic(world, entity).setAngvel(finiteVector('A spin', [degreesPerSecond, 0]).x * DEGREES_TO_RADIANS, true);
}

/** Changes the velocity at once by impulse over mass. `point` is in the world; by default the centre of mass. */
export function applyImpulse(world: World, entity: Entity, impulse: Vec2, point?: Vec2): void {
  if (ignoresMotionCalls(world, entity)) return;
  const [rigid, vector] = [requireDynamic(world, entity), finiteVector('A push', impulse)];
  if (point) rigid.applyImpulseAtPoint(vector, finiteVector('A point', point), true);
  else rigid.applyImpulse(vector, true);
}

/** Pushes for one step. */
export function applyForce(world: World, entity: Entity, force: Vec2, point?: Vec2): void {
  const { x, y } = finiteVector('A force', force);
  const dt = world.game.dt * world.state.timeScale * world.game.timeScale;
  applyImpulse(world, entity, [x * dt, y * dt], point);
}

/** `question` is what only a mover can tell, for the error. */
function requireMover(world: World, entity: Entity, question: string): MoverState {
  world.requireAlive(entity);
  const mover = moverOf(world, entity);
  if (!mover)
    throw new Error(`${world.idOf(entity)} has no enabled character mover, so it cannot tell if it is ${question}.`);
  return moverState(mover);
}

export const isGrounded = (world: World, entity: Entity): boolean => requireMover(world, entity, 'grounded').grounded;

export const isOnWall = (world: World, entity: Entity): boolean =>
  requireMover(world, entity, 'on a wall').wall.some(Boolean);

export const isOnCeiling = (world: World, entity: Entity): boolean =>
  requireMover(world, entity, 'on a ceiling').ceiling.some(Boolean);

export interface RayHit {
  entity: Entity;
  /** The id of the collision object. */
  component: string;
  group: string;
  position: Vec2;
  normal: Vec2;
  /** From 0 at the start of the ray to 1 at its end. */
  fraction: number;
}

/** Each collision object on the line, nearest first, among `groups` or all. Triggers and shapes around `from` are passed over. */
export function raycastAll(world: World, from: Vec2, to: Vec2, groups: readonly string[] = []): RayHit[] {
  const { library, space } = solverOf(world);
  const [origin, end] = [finiteVector('The start of a ray', from), finiteVector('The end of a ray', to)];
  const ray = new library.Ray(origin, { x: end.x - origin.x, y: end.y - origin.y });
  rebuildStale(world);
  const isWanted = ({ data }: CollisionObject): boolean => data.bodyType !== 'trigger' && allows(groups, data.group);
  buildChunksAlong(world, from, to, isWanted);
  const { owners, oneWay } = world.resource(PHYSICS);
  const candidates = new Set<RAPIER.Collider>();
  space.intersectionsWithRay(ray, 1, true, ({ collider }) => Boolean(candidates.add(collider)));
  for (const collider of unindexedColliders(world)) candidates.add(collider);
  const hits = [...candidates].flatMap((collider): RayHit[] => {
    const owner = owners.get(collider.handle);
    if (!owner || !isWanted(owner)) return [];
    const hit = collider.castRayAndGetNormal(ray, 1, true);
    if (!hit || hit.timeOfImpact === 0) return [];
    const { entity, id: component, data } = owner;
    const [position, normal] = [toVec2(ray.pointAt(hit.timeOfImpact)), toVec2(hit.normal)];
    if (oneWay.has(collider.handle) && dot(normal, aboveOf(world)) < LEAST_TOP) return [];
    return [{ entity, component, group: data.group, position, normal, fraction: hit.timeOfImpact }];
  });
  return nearestOfEach(hits);
}

/** One hit for each collision object, nearest first. */
export function nearestOfEach<T extends Pick<RayHit, 'entity' | 'component' | 'fraction'>>(hits: T[]): T[] {
  const nearest = new Map<string, T>();
  for (const hit of hits.sort((a, b) => a.fraction - b.fraction || a.entity - b.entity)) {
    const key = `${hit.entity}#${hit.component}`;
    if (!nearest.has(key)) nearest.set(key, hit);
  }
  return [...nearest.values()];
}

export function raycast(world: World, from: Vec2, to: Vec2, groups?: readonly string[]): RayHit | undefined {
  return raycastAll(world, from, to, groups)[0];
}

/** Ties the object's body as a joint component with these fields would, from the next step on. */
export function createJoint(world: World, entity: Entity, id: string, fields: Partial<JointData>): void {
  const { other = NO_ENTITY, ...values } = fields;
  requireBody(world, entity);
  if (other === entity) throw new Error(`A joint cannot tie ${world.idOf(entity)} to itself.`);
  if (other !== NO_ENTITY) requireBody(world, other);
  const [finding] = checkValues(jointType.fields, values as JsonObject);
  if (finding) throw new Error(`The joint "${id}" cannot be made: ${finding.message}`);
  const { joints } = world.resource(PHYSICS);
  if (joints.has(jointKey(entity, id))) throw new Error(`${world.idOf(entity)} already has a joint "${id}".`);
  const data = { ...liveData(jointType.fields, values as JsonObject), other } as JointData;
  joints.set(jointKey(entity, id), { entity, data });
}

export function destroyJoint(world: World, entity: Entity, id: string): void {
  if (!removeJoint(world, jointKey(entity, id))) throw new Error(`${world.idOf(entity)} has no joint "${id}".`);
}

export function getJoint(world: World, entity: Entity, id: string): JointData {
  const joint = world.resource(PHYSICS).joints.get(jointKey(entity, id));
  if (!joint) throw new Error(`${world.idOf(entity)} has no joint "${id}".`);
  return joint.data;
}

export function wakeUp(world: World, entity: Entity): void {
  if (!ignoresMotionCalls(world, entity)) requireBody(world, entity).wakeUp();
}

/** For this world alone. Bodies that had come to rest wake to it. */
export function setGravity(world: World, gravity: Vec2): void {
  world.resource(PHYSICS).gravity = toVec2(finiteVector('Gravity', gravity));
  solverOf(world).space.forEachRigidBody((rigid) => rigid.wakeUp());
}
