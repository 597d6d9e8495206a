import type RAPIER from '@dimforge/rapier2d-deterministic-compat';
import { dot, rotated } from '../../../base/math/vec2';
import { followsDefold } from '../../../compat/defold/rules';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import type { Crossings } from '../crossings';
import { canCollide } from '../groups';
import { moverOf } from '../mover/mover-state';
import { collisionObjectType } from '../schema';
import { aboveOf, type CollisionObject, LEAST_TOP, type Overlap, PHYSICS, solverOf, toVec2 } from '../state';
import { type Contact, listenerOf, tellListener } from './listener';
import type { CollisionResponse, ContactPointResponse, TriggerResponse } from './responses';

/** In pixels. Bodies at rest hover within this of each other. */
const TOUCHING = 0.1;

type Point = Pick<ContactPointResponse, 'position' | 'normal' | 'distance' | 'applied_impulse'>;

function pointsBetween(space: RAPIER.World, own: RAPIER.Collider, other: RAPIER.Collider): Point[] {
  const [origin, angle] = [own.translation(), own.rotation()];
  const points: Point[] = [];
  space.contactPair(own, other, (manifold, flipped) => {
    const { x, y } = manifold.normal();
    for (let i = 0; i < manifold.numContacts(); i++) {
      const [gap, impulse] = [manifold.contactDist(i), manifold.contactImpulse(i)];
      const local = flipped ? manifold.localContactPoint2(i) : manifold.localContactPoint1(i);
      if (!local || (gap > TOUCHING && impulse <= 0)) continue;
      const offset = rotated(toVec2(local), angle);
      points.push({
        position: [origin.x + offset[0], origin.y + offset[1], 0],
        normal: flipped ? [x, y, 0] : [0 - x, 0 - y, 0],
        distance: Math.max(0, -gap),
        applied_impulse: impulse,
      });
    }
  });
  return points;
}

/** The solid shapes that a collider overlaps, and could meet. */
function overlapping(world: World, part: CollisionObject, own: RAPIER.Collider): RAPIER.Collider[] {
  const { library, space } = solverOf(world);
  const { owners } = world.resource(PHYSICS);
  const found: RAPIER.Collider[] = [];
  const filter = [
    library.QueryFilterFlags.EXCLUDE_SENSORS,
    own.collisionGroups(),
    undefined,
    own.parent() ?? undefined,
  ] as const;
  space.intersectionsWithShape(
    own.translation(),
    own.rotation(),
    own.shape,
    (other) => found.push(other) > 0,
    ...filter,
  );
  return found.filter(({ handle }) => canCollide(world, part.data, (owners.get(handle) ?? part).data));
}

/** Whether a body that scripts move goes through a collider, if that is one-way. `normal` points out of the collider. */
function passesOneWay(world: World, platform: RAPIER.Collider, other: RAPIER.Collider, normal: RAPIER.Vector): boolean {
  const { oneWay, owners, dropping } = world.resource(PHYSICS);
  if (!oneWay.has(platform.handle)) return false;
  const { entity } = owners.get(other.handle) as CollisionObject;
  const above = aboveOf(world);
  const [own, theirs] = [platform, other].map((each) =>
    dot(toVec2((each.parent() as RAPIER.RigidBody).linvel()), above),
  );
  // A character mover is inside a one-way shape only on its way through.
  return !!moverOf(world, entity) || dropping.has(entity) || theirs > own || dot(toVec2(normal), above) < LEAST_TOP;
}

/** Each collision object that this one meets, with the points where; none for a trigger. */
function meetingsOf(world: World, component: CollisionObject, crossings?: Crossings): Map<CollisionObject, Point[]> {
  const { space } = solverOf(world);
  const { owners } = world.resource(PHYSICS);
  const meetings = new Map<CollisionObject, Point[]>();
  const meet = ({ handle }: RAPIER.Collider, points: Point[]): void => {
    const other = owners.get(handle);
    if (other && other.entity !== component.entity) meetings.set(other, [...(meetings.get(other) ?? []), ...points]);
  };
  for (const handle of component.state.colliders) {
    const own = space.getCollider(handle);
    const [solids, sensors]: RAPIER.Collider[][] = [[], []];
    space.contactPairsWith(own, (other) => solids.push(other));
    space.intersectionPairsWith(own, (other) => sensors.push(other));
    for (const other of sensors) if (space.intersectionPair(own, other)) meet(other, []);
    // Rapier finds its contacts before it moves kinematic bodies. A script that parts two needs where they are now.
    const isScripted = (other: RAPIER.Collider): boolean => !own.parent()?.isDynamic() && !other.parent()?.isDynamic();
    if (!own.isSensor() && !own.parent()?.isDynamic()) {
      for (const other of overlapping(world, component, own).filter(isScripted)) {
        const contact =
          own.parent()?.isFixed() && other.parent()?.isFixed() ? null : own.contactCollider(other, TOUCHING);
        if (!contact) continue;
        const { point1, normal1, normal2, distance } = contact;
        if (passesOneWay(world, own, other, normal1) || passesOneWay(world, other, own, normal2)) continue;
        meet(other, [
          {
            position: [point1.x, point1.y, 0],
            normal: [normal2.x, normal2.y, 0],
            distance: Math.max(0, -distance),
            applied_impulse: 0,
          },
        ]);
      }
    }
    for (const other of solids.filter((solid) => !isScripted(solid))) {
      const points = pointsBetween(space, own, other);
      if (points.length > 0) meet(other, points);
    }
  }
  for (const other of crossings?.get(component) ?? []) if (!meetings.has(other)) meetings.set(other, []);
  return meetings;
}

/** With `gathered`, the messages go there and are not posted. */
function tell(world: World, component: CollisionObject, crossings?: Crossings, gathered?: Contact[]): void {
  const { entity, data, state } = component;
  const to = { world: world.id, entity };
  const post = (name: string, payload: TriggerResponse | CollisionResponse | ContactPointResponse): void => {
    if (gathered) gathered.push({ entity, name, data: payload as Contact['data'] });
    else world.post({ to, name, data: payload, sender: { ...to, component: component.id } });
  };
  const rigidOf = ({ state: { colliders } }: CollisionObject): RAPIER.RigidBody =>
    solverOf(world).space.getCollider(colliders[0]).parent() as RAPIER.RigidBody;
  const overlaps = new Map<string, Overlap>();

  for (const [other, points] of meetingsOf(world, component, crossings)) {
    const overlap = { other: other.entity, other_id: world.idOf(other.entity), other_group: other.data.group };
    const common = { ...overlap, own_group: data.group, other_position: world.transforms.worldPosition(other.entity) };
    post('collision_response', common);
    if (points.length === 0) overlaps.set(`${other.entity}#${other.id}`, overlap);
    const [own, theirs] = [rigidOf(component), rigidOf(other)];
    for (const point of points) {
      post('contact_point_response', {
        ...common,
        ...point,
        relative_velocity: [theirs.linvel().x - own.linvel().x, theirs.linvel().y - own.linvel().y, 0],
        life_time: 0,
        mass: own.mass(),
        other_mass: theirs.mass(),
      });
    }
  }
  const leaves = ({ other }: Overlap): boolean =>
    world.isAlive(other) || !followsDefold(world.game, 'deletedObjectsStayInTriggers');
  for (const [key, overlap] of state.overlaps)
    if (!overlaps.has(key) && leaves(overlap))
      post('trigger_response', { ...overlap, own_group: data.group, enter: false });
  for (const [key, overlap] of overlaps)
    if (!state.overlaps.has(key)) post('trigger_response', { ...overlap, own_group: data.group, enter: true });
  state.overlaps = overlaps;
}

function canHear({ components }: World, entity: Entity): boolean {
  for (const { type } of components.of(entity))
    if (type !== collisionObjectType.name && components.observersOf(type).some(({ message }) => message)) return true;
  return false;
}

/** Tells the scene's listener, or else each object that has a component such as a script, what met in this step. */
export function postContacts(world: World, crossings?: Crossings): void {
  const listener = listenerOf(world);
  const gathered: Contact[] | undefined = listener && [];
  for (const component of world.components.all(collisionObjectType) as CollisionObject[]) {
    if (component.state && (gathered || canHear(world, component.entity))) tell(world, component, crossings, gathered);
  }
  if (listener && gathered) tellListener(world, listener, gathered);
}
