import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { DEGREES_TO_RADIANS } from '../../base/math/deterministic';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { addColliders, removeColliders } from './colliders';
import { flatMatrix, frameOf, hasFlatMatrix, setWorldAngle } from './frame';
import { pathSettingsOf } from './path-colliders';
import { collisionObjectType } from './schema';
import { type Body, type CollisionObject, PHYSICS, solverOf, toVector } from './state';

/** Of an object's collision objects, the first of the earliest type here decides how its body moves. */
const PRECEDENCE = ['dynamic', 'kinematic', 'static', 'trigger'];

export const enabledParts = (world: World, entity: Entity): CollisionObject[] =>
  world.components
    .of(entity)
    .filter(({ type, enabled }) => enabled && type === collisionObjectType.name) as CollisionObject[];

export function leadOf(world: World, entity: Entity): CollisionObject | undefined {
  const rank = ({ data }: CollisionObject): number => PRECEDENCE.indexOf(data.bodyType);
  return enabledParts(world, entity).sort((a, b) => rank(a) - rank(b))[0];
}

function createBody(world: World, entity: Entity, lead: CollisionObject, kind: Body['kind']): Body {
  const { library, space } = solverOf(world);
  const { position, angle, stretch } = frameOf(world, entity);
  const { Dynamic, KinematicPositionBased, Fixed } = library.RigidBodyType;
  const desc = new library.RigidBodyDesc({ dynamic: Dynamic, kinematic: KinematicPositionBased, static: Fixed }[kind]);
  desc.setTranslation(...position).setRotation(angle);
  const { linearVelocity, angularVelocity, lockedRotation } = lead.data;
  if (kind === 'dynamic')
    desc.setLinvel(...linearVelocity).setAngvel(lockedRotation ? 0 : angularVelocity * DEGREES_TO_RADIANS);
  const { handle } = space.createRigidBody(desc);
  return { handle, kind, lead, seen: flatMatrix(world, entity), stretch, bounds: undefined };
}

/** Makes the object's body match its collision objects. A body that keeps its kind keeps its motion and joints. */
function rebuild(world: World, entity: Entity): void {
  const { space } = solverOf(world);
  const { bodies, unindexed } = world.resource(PHYSICS);
  const lead = leadOf(world, entity);
  const kind = lead?.data.bodyType === 'trigger' ? 'kinematic' : lead?.data.bodyType;
  const old = bodies.get(entity);
  const isOnlyReshaped = (part: CollisionObject): boolean =>
    !!part.state?.pieces &&
    kind !== undefined &&
    old?.kind === kind &&
    part.state.pieces.settings === pathSettingsOf(world, part, { kind, stretch: frameOf(world, entity).stretch });
  if (old)
    removeColliders(world, entity, space.getRigidBody(old.handle), enabledParts(world, entity).filter(isOnlyReshaped));
  if (old) unindexed.add(entity);
  if (old && old.kind !== kind) {
    space.removeRigidBody(space.getRigidBody(old.handle));
    bodies.delete(entity);
  }
  if (!lead || !kind) return;

  const body = bodies.get(entity) ?? createBody(world, entity, lead, kind);
  bodies.set(entity, body);
  unindexed.add(entity);
  body.lead = lead;
  body.bounds = undefined;
  body.stretch = frameOf(world, entity).stretch;
  for (const part of enabledParts(world, entity)) {
    part.state ??= { colliders: [], overlaps: new Map() };
    addColliders(world, part, body);
  }
  if (kind !== 'dynamic') return;
  const rigid = space.getRigidBody(body.handle);
  const { gravityScale, linearDamping, angularDamping, lockedRotation, bullet, mass } = lead.data;
  rigid.setGravityScale(gravityScale, true);
  rigid.setLinearDamping(linearDamping);
  rigid.setAngularDamping(angularDamping);
  rigid.lockRotations(lockedRotation, true);
  if (lockedRotation) rigid.setAngvel(0, true);
  rigid.enableCcd(bullet);
  // A body with no shapes still falls and can be pushed.
  rigid.setAdditionalMass(lead.state.colliders.length === 0 ? mass : 0, true);
  rigid.recomputeMassPropertiesFromColliders();
}

export function rebuildStale(world: World): void {
  const { stale } = world.resource(PHYSICS);
  for (const entity of stale) rebuild(world, entity);
  stale.clear();
}

/** Takes a body to where something else has put its object. A kinematic one is swept there, pushing what it meets. */
function followObject(world: World, entity: Entity, body: Body): void {
  if (hasFlatMatrix(world, entity, body.seen)) return;
  const seen = flatMatrix(world, entity);
  if (!seen.every((value) => Math.abs(value) < 1e15))
    throw new Error(
      `${world.idOf(entity)} has a collision object, so its position, rotation and scale must stay finite.`,
    );
  body.seen = seen;
  const { position, angle, stretch } = frameOf(world, entity);
  const rigid = solverOf(world).space.getRigidBody(body.handle);
  if (body.kind === 'kinematic' && !world.transforms.hasTeleported(entity)) {
    rigid.setNextKinematicTranslation(toVector(position));
    rigid.setNextKinematicRotation(angle);
  } else {
    rigid.setTranslation(toVector(position), true);
    rigid.setRotation(angle, true);
    world.resource(PHYSICS).unindexed.add(entity);
  }
  if (stretch.some((value, i) => Math.abs(value - body.stretch[i]) > 1e-4)) rebuild(world, entity);
}

/** The object's body, brought up to date with its components and transform. Undefined when it has none. */
export function currentBody(world: World, entity: Entity): RAPIER.RigidBody | undefined {
  const { bodies, stale } = world.resource(PHYSICS);
  // A script may ask before physics has heard of the components that were spawned with it.
  if (stale.delete(entity) || !bodies.has(entity)) rebuild(world, entity);
  const body = bodies.get(entity);
  if (!body) return undefined;
  followObject(world, entity, body);
  return solverOf(world).space.getRigidBody(body.handle);
}

export function bodiesFromObjects(world: World): void {
  rebuildStale(world);
  world.resource(PHYSICS).bodies.forEach((body, entity) => {
    followObject(world, entity, body);
  });
}

function depthOf(world: World, entity: Entity): number {
  let depth = 0;
  for (let at = world.parentOf(entity); at !== NO_ENTITY; at = world.parentOf(at)) depth++;
  return depth;
}

const readPosition = { x: 0, y: 0 };

function placeObject(world: World, entity: Entity, rigid: RAPIER.RigidBody, turns: boolean): void {
  const { x, y } = rigid.translation(readPosition);
  world.transforms.setWorldPosition(entity, x, y);
  if (turns) setWorldAngle(world, entity, rigid.rotation());
}

export function objectsFromBodies(world: World): void {
  const { space } = solverOf(world);
  const [entities, bodies]: [Entity[], Body[]] = [[], []];
  const children: { entity: Entity; rigid: RAPIER.RigidBody; depth: number }[] = [];
  world.resource(PHYSICS).bodies.forEach((body, entity) => {
    if (body.kind !== 'dynamic') return;
    const rigid = space.getRigidBody(body.handle);
    const depth = depthOf(world, entity);
    // A sleeping child is written too, since its parent may have moved from under it.
    if (depth > 0) children.push({ entity, rigid, depth });
    else if (rigid.isSleeping()) return;
    else placeObject(world, entity, rigid, !body.lead.data.lockedRotation);
    entities.push(entity);
    bodies.push(body);
  });
  for (const { entity, rigid } of children.sort((a, b) => a.depth - b.depth)) placeObject(world, entity, rigid, true);
  for (let i = 0; i < bodies.length; i++) flatMatrix(world, entities[i], bodies[i].seen);
}
