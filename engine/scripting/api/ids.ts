import { NO_ENTITY } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';

const NEXT_NUMBERS: ResourceType<Map<string, number>> = { name: 'nextIdNumbers', create: () => new Map() };

/** Like `/instance0`. No number comes twice, so the id of a deleted object never comes to mean another. */
export function freshId(world: World, stem: string): string {
  const numbers = world.resource(NEXT_NUMBERS);
  let number = numbers.get(stem) ?? 0;
  let id = `/${stem}${number}`;
  while (world.find(id) !== NO_ENTITY) id = `/${stem}${++number}`;
  numbers.set(stem, number + 1);
  return id;
}
