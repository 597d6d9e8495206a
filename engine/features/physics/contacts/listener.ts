import type { Vec3 } from '../../../base/math/quaternion';
import { scriptsOf } from '../../../scripting/api/service';
import { type Callback, hash, type ScriptTable, vector3 } from '../../../scripting/api/values';
import type { Entity } from '../../../world/entity';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import { collisionObjectType } from '../schema';
import type { ContactPointResponse, TriggerResponse } from './responses';

export const LISTENER: ResourceType<{ callback?: Callback; isOneByOne?: boolean }> = {
  name: 'physicsListener',
  create: () => ({}),
};

/** One side's message. Only the fields of its own kind are there. */
export interface Contact {
  entity: Entity;
  name: string;
  data: ContactPointResponse & TriggerResponse;
}

export function listenerOf(world: World): Callback | undefined {
  const { callback } = world.resource(LISTENER);
  return callback && scriptsOf(world)?.isAlive(callback) ? callback : undefined;
}

const opposite = (parts: Vec3): number[] => parts.map((part) => 0 - part);

function eventOf(world: World, { entity, name, data }: Contact): ScriptTable {
  const a = { id: hash(world.idOf(entity)), group: hash(data.own_group) };
  const b = { id: hash(data.other_id), group: hash(data.other_group) };
  if (name === 'trigger_response') return { type: hash('trigger_event'), enter: data.enter, a, b };
  const [here, there] = [vector3(world.transforms.worldPosition(entity)), vector3(data.other_position)];
  if (name === 'collision_response')
    return { type: hash('collision_event'), a: { ...a, position: here }, b: { ...b, position: there } };
  const { normal, relative_velocity: velocity, distance, applied_impulse } = data;
  const side = (way: number[], speed: number[], mass: number): ScriptTable => ({
    position: vector3(data.position),
    normal: vector3(way),
    relative_velocity: vector3(speed),
    mass,
  });
  return {
    type: hash('contact_point_event'),
    distance,
    applied_impulse,
    a: { ...a, instance_position: here, ...side(normal, velocity, data.mass) },
    b: { ...b, instance_position: there, ...side(opposite(normal), opposite(velocity), data.other_mass) },
  };
}

/** Both sides of a pair report it, unless one is gone, and the listener hears it once. */
export function tellListener(world: World, callback: Callback, contacts: Contact[]): void {
  const isGone = (other: Entity): boolean =>
    !world.isAlive(other) || !world.components.first(other, collisionObjectType);
  const events = contacts
    .filter(({ entity, data: { other } }) => entity < other || isGone(other))
    .map((contact) => eventOf(world, contact));
  if (world.resource(LISTENER).isOneByOne)
    for (const event of events) scriptsOf(world)?.invoke(callback, event.type, event);
  else if (events.length > 0) scriptsOf(world)?.invoke(callback, events);
}
