import { NO_ENTITY } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';

const NEXT_NUMBERS: ResourceType<Map<string, number>> = { name: 'nextIdNumbers', create: () => new Map() };

/** Like `/instance0`. No number comes twice, so the id of a deleted object never comes to mean another. */
export function freshId(world: World, stem: string): string {
  const numbers = world.resource(NEXT_NUMBERS);
  let number = numbers.get(stem) ?? 0;
  while (world.find(`/${stem}${number}`) !== NO_ENTITY) number++;
  numbers.set(stem, number + 1);
  return `/${stem}${number}`;
}
