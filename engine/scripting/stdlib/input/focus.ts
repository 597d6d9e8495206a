import { followsDefold } from '../../../compat/defold/rules';
import type { Entity } from '../../../world/entity';
import { HOSTED_WORLD } from '../../../world/services';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import { runtimeOf } from '../../api/runtime';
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
function offer(world: World, entity: Entity, action: Action): boolean {
  const { game } = world;
  const { languages } = runtimeOf(game);
  const hostedBy = followsDefold(game, 'inputGoesThroughProxies') ? game.services.find(HOSTED_WORLD) : undefined;
  let isConsumed = false;
  for (const component of world.components.of(entity).flatMap((each) => each.guests ?? each)) {
    for (const language of languages.values())
      if (component.enabled && language.input?.(world, component, action.name, action.details)) isConsumed = true;
    const hosted = hostedBy?.(component);
    const inner = hosted === undefined ? undefined : game.world(hosted);
    if (inner?.state.enabled && offerDown(inner, listenersOf(inner), action)) isConsumed = true;
  }
  return isConsumed;
}

function listenersOf(world: World): Entity[] {
  const stack = world.resource(FOCUS);
  for (const entity of stack) if (!world.isAlive(entity)) stack.delete(entity);
  return [...stack].reverse();
}

const offerDown = (world: World, listeners: Entity[], action: Action): boolean =>
  listeners.some((entity) => world.resource(FOCUS).has(entity) && offer(world, entity, action));

/** Under Defold's rules, a loaded scene gets its input through its proxy, in that object's turn. */
export function dispatchActions(world: World): void {
  if (followsDefold(world.game, 'inputGoesThroughProxies') && world !== world.game.mainWorld && !world.options.isGlobal)
    return;
  const listeners = listenersOf(world);
  for (const action of actionsOf(world.game)) offerDown(world, listeners, action);
}
