import type { BakedScene } from '../world/bundle';
import type { Capacity } from '../world/world';

/** How many objects, and components of each type, a scene starts with. */
export function countContents({ objects }: BakedScene): Capacity {
  const counts = new Map([['objects', objects.length]]);
  for (const { components } of objects)
    for (const { type } of components) counts.set(type, (counts.get(type) ?? 0) + 1);
  return Object.fromEntries(counts);
}
