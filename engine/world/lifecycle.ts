import type { Component } from './component';
import { NO_ENTITY } from './entity';
import { deliverMessages } from './messages';
import type { World } from './world';

/** Starts the components of a world whose objects were instantiated as dormant. */
export function startWorld(world: World): void {
  const components = world.descendantsOf().flatMap((entity) => world.components.of(entity));
  for (const component of components) world.components.start(component);
  world.settle();
}

export const isScript = ({ data }: Component): boolean => 'file' in data;

/** Destroys every object. Scripts hear `final` while all are still there. */
export function clearWorld(world: World): void {
  for (const entity of world.descendantsOf())
    for (const component of world.components.of(entity)) if (isScript(component)) world.components.remove(component);
  deliverMessages(world);
  for (const entity of world.childrenOf(NO_ENTITY)) world.destroy(entity);
}
