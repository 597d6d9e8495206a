import type { Entity } from '../../world/entity';
import { isScript } from '../../world/lifecycle';
import { deliverMessages } from '../../world/messages';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';

/** What `go.delete` has marked. Objects that the engine deletes are not here, and take their children with them. */
const MARKED: ResourceType<Set<Entity>> = { name: 'deletedByScripts', create: () => new Set() };

/** The children that go too are those that it has now, whatever parent they have by the end of the step. */
export function markForDeletion(world: World, entity: Entity, withChildren: boolean): void {
  const parts = `${world.idOf(entity)}/`;
  world.resource(MARKED).add(entity);
  world.destroyLater(entity);
  for (const child of world.childrenOf(entity))
    if (withChildren || world.idOf(child).startsWith(parts)) markForDeletion(world, child, true);
}

/** Calls every `final` and delivers what they post. Then the children that stay move up to an ancestor that stays. */
export function prepareDeletions(world: World, doomed: readonly Entity[]): void {
  const marked = world.resource(MARKED);
  const leaving = new Set(doomed.filter((entity) => marked.delete(entity) && world.isAlive(entity)));
  world.hooks?.beforePass();
  for (const entity of leaving)
    for (const component of world.components.of(entity)) if (isScript(component)) world.components.remove(component);
  deliverMessages(world);
  for (const entity of leaving) {
    // A `final` may have deleted it again.
    marked.delete(entity);
    if (!world.isAlive(entity)) continue;
    let above = world.parentOf(entity);
    while (leaving.has(above)) above = world.parentOf(above);
    for (const child of world.childrenOf(entity)) if (!leaving.has(child)) world.setParent(child, above);
  }
}
