import type { Entity } from '../../world/entity';
import type { World } from '../../world/world';
import type { CollisionObjectData } from './schema';

/** Whether physics moves the object by a velocity: it has a dynamic body, or a kinematic one and a character mover. */
export function isDriven(world: World, entity: Entity): boolean {
  let [hasMover, isKinematic] = [false, false];
  for (const { type, enabled, data } of world.components.of(entity)) {
    const bodyType = enabled && type === 'collisionObject' && (data as CollisionObjectData).bodyType;
    if (bodyType === 'dynamic') return true;
    isKinematic ||= bodyType === 'kinematic';
    hasMover ||= enabled && type === 'characterMover';
  }
  return hasMover && isKinematic;
}
