import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { boundsAround, unionOf } from '../../base/math/bounds';
import { atan2, DEGREES_TO_RADIANS, hypot } from '../../base/math/deterministic';
import { convexPieces, signedArea } from '../../base/math/polygon';
import { rotated } from '../../base/math/vec2';
import { followsDefold } from '../../compat/defold/rules';
import type { Entity } from '../../world/entity';
import type { World } from '../../world/world';
import { createChunks } from './chunks/chunk-state';
import { type Frame, stretched } from './frame';
import { interactionGroups, sharesBit } from './groups';
import { boundsOfPieces, pathSettingsOf, renewPieces } from './path-colliders';
import { type ConcreteShape, chunkGridOf, concreteShapes, type Shape, shapeOutline, withoutTiles } from './shapes';
import { type Body, type CollisionObject, PHYSICS, solverOf } from './state';

/** In square pixels. A shape that is scaled to less has nothing to collide with. */
const LEAST_AREA = 1e-4;

/** Rapier drops the corners of a polygon that hardly turn, and throws on a sliver that has too few left. */
function isBuildable({ shape }: RAPIER.ColliderDesc): boolean {
  const raw: ReturnType<RAPIER.Shape['intoRaw']> | undefined = shape.intoRaw();
  raw?.free();
  return Boolean(raw);
}

/** Exact shapes where the stretch allows, and polygons where it would make an ellipse or a rhombus. */
function describeShape(
  { ColliderDesc }: typeof RAPIER,
  shape: Shape,
  stretch: Frame['stretch'],
): RAPIER.ColliderDesc[] {
  const outline = shapeOutline(shape).map((point) => stretched(stretch, point));
  if (!(Math.abs(signedArea(outline)) > LEAST_AREA)) return [];
  const turn = shape.rotation * DEGREES_TO_RADIANS;
  const [xAxis, yAxis] = [stretched(stretch, rotated([1, 0], turn)), stretched(stretch, rotated([0, 1], turn))];
  const [width, height] = [hypot(...xAxis), hypot(...yAxis)];
  const isSquare = Math.abs(xAxis[0] * yAxis[0] + xAxis[1] * yAxis[1]) < 1e-6 * width * height;
  const isEven = isSquare && Math.abs(width - height) < 1e-6 * width;
  const placed = (desc: RAPIER.ColliderDesc): RAPIER.ColliderDesc[] => [
    desc.setTranslation(...stretched(stretch, shape.position)).setRotation(atan2(xAxis[1], xAxis[0])),
  ];
  const { type, size, radius } = shape;
  if (type === 'box' && isSquare) return placed(ColliderDesc.cuboid((size[0] * width) / 2, (size[1] * height) / 2));
  if (type === 'circle' && isEven) return placed(ColliderDesc.ball(radius * width));
  if (type === 'capsule' && isEven)
    return placed(ColliderDesc.capsule((shape.height / 2 - radius) * width, radius * width));
  const pieces = type === 'polygon' ? convexPieces(outline) : [outline];
  return pieces
    .filter((piece) => Math.abs(signedArea(piece)) > LEAST_AREA)
    .flatMap((piece) => ColliderDesc.convexHull(Float32Array.from(piece.flat())) ?? [])
    .filter(isBuildable);
}

/** The caller adds them to the component's own list. */
export function createColliders(
  world: World,
  component: CollisionObject,
  body: Body,
  shapes: readonly ConcreteShape[],
): RAPIER.Collider[] {
  const { library, space } = solverOf(world);
  const { owners, sensors, oneWay } = world.resource(PHYSICS);
  const { bodyType, group, friction, restitution, lockedRotation } = component.data;
  const groups = interactionGroups(world, component.data);
  const isSensor = bodyType === 'trigger';
  const { ALL, DEFAULT } = library.ActiveCollisionTypes;
  const { NONE, FILTER_CONTACT_PAIRS, FILTER_INTERSECTION_PAIRS } = library.ActiveHooks;
  const groupHooks = sharesBit(world, group) ? FILTER_CONTACT_PAIRS | FILTER_INTERSECTION_PAIRS : NONE;
  return shapes.flatMap((shape) => {
    const isOneWay = !isSensor && (component.data.oneWay || shape.oneWay === true);
    const hooks = groupHooks | (isOneWay || (bodyType === 'dynamic' && lockedRotation) ? FILTER_CONTACT_PAIRS : NONE);
    return describeShape(library, shape, body.stretch).map((desc) => {
      desc.setSensor(isSensor).setCollisionGroups(groups).setActiveHooks(hooks).setDensity(0);
      desc.setActiveCollisionTypes(bodyType === 'kinematic' || isSensor ? ALL : DEFAULT);
      // A ball bounces on any floor, and ice is slippery under any box.
      desc.setRestitution(restitution).setRestitutionCombineRule(library.CoefficientCombineRule.Max);
      if (followsDefold(world.game, 'frictionIsGeometricMean'))
        desc.setFriction(Math.sqrt(friction)).setFrictionCombineRule(library.CoefficientCombineRule.Multiply);
      else desc.setFriction(friction).setFrictionCombineRule(library.CoefficientCombineRule.Min);
      const collider = space.createCollider(desc, space.getRigidBody(body.handle));
      owners.set(collider.handle, component);
      if (isSensor) sensors.add(collider.handle);
      if (isOneWay) oneWay.add(collider.handle);
      return collider;
    });
  });
}

/** The caller takes it off the component's own list. */
export function removeCollider(world: World, collider: RAPIER.Collider): void {
  const { owners, sensors, oneWay } = world.resource(PHYSICS);
  for (const each of [owners, sensors, oneWay]) each.delete(collider.handle);
  solverOf(world).space.removeCollider(collider, true);
}

/** A large tile map is left to be built by chunks, unless its body needs all of its shapes for its mass. */
export function addColliders(world: World, component: CollisionObject, body: Body): void {
  const { bodyType, shapes: listed, mass } = component.data;
  const grid = body.kind === 'dynamic' ? undefined : chunkGridOf(world, component);
  if (grid) {
    component.state.chunks = createChunks(grid);
    world.resource(PHYSICS).chunked.add(component);
  }
  const shapes = concreteShapes(world, component.entity, grid ? withoutTiles(listed) : listed);
  const settings = pathSettingsOf(world, component, body);
  const bounds = settings === undefined ? boundsAround(shapes.flatMap(shapeOutline)) : boundsOfPieces(shapes);
  if (bounds) body.bounds = unionOf(body.bounds ?? bounds, bounds);
  if (settings !== undefined) {
    const create = (shape: Shape): number[] =>
      createColliders(world, component, body, [shape]).map(({ handle }) => handle);
    const remove = (handle: number): void => removeCollider(world, solverOf(world).space.getCollider(handle));
    renewPieces(component, settings, shapes, create, remove);
    return;
  }
  const colliders = createColliders(world, component, body, shapes);
  if (bodyType === 'dynamic') {
    const area = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of colliders) collider.setMass((mass * collider.volume()) / area);
  }
  component.state.colliders = colliders.map(({ handle }) => handle);
}

/** The colliders of the `spared` components stay, for `addColliders` to renew. */
export function removeColliders(
  world: World,
  entity: Entity,
  rigid: RAPIER.RigidBody,
  spared: readonly CollisionObject[] = [],
): void {
  const { owners, chunked } = world.resource(PHYSICS);
  for (const part of chunked) {
    if (part.entity !== entity) continue;
    part.state.chunks = undefined;
    chunked.delete(part);
  }
  if (spared.reduce((sum, { state }) => sum + state.colliders.length, 0) === rigid.numColliders()) return;
  for (const collider of Array.from({ length: rigid.numColliders() }, (_, i) => rigid.collider(i))) {
    const owner = owners.get(collider.handle);
    if (owner && spared.includes(owner)) continue;
    if (owner) owner.state.colliders = [];
    if (owner?.state.pieces) delete owner.state.pieces;
    removeCollider(world, collider);
  }
}
