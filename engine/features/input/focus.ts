import { runtimeOf } from '../../scripting/runtime';
import type { Entity } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { type Action, actionsOf } from './actions';

/** The objects that listen, with the latest to ask last. */
const FOCUS: ResourceType<Set<Entity>> = { name: 'inputFocus', create: () => new Set() };

export function releaseFocus(world: World, entity: Entity): void {
  world.resource(FOCUS).delete(entity);
}

export function acquireFocus(world: World, entity: Entity): void {
  releaseFocus(world, entity);
  world.resource(FOCUS).add(entity);
}

/** Returns whether it was consumed. Every component of the object hears it either way. */
function offer(world: World, entity: Entity, { name, details }: Action): boolean {
  let isConsumed = false;
  for (const component of world.components.of(entity).flatMap((each) => each.guests ?? each)) {
    for (const language of runtimeOf(world.game).languages.values())
      if (component.enabled && language.input?.(world, component, name, details)) isConsumed = true;
  }
  return isConsumed;
}

export function dispatchActions(world: World): void {
  const stack = world.resource(FOCUS);
  for (const entity of stack) if (!world.isAlive(entity)) stack.delete(entity);
  const listeners = [...stack].reverse();
  for (const action of actionsOf(world.game))
    listeners.some((entity) => stack.has(entity) && offer(world, entity, action));
}
