import { own } from '../base/json';
import { findBuiltInType } from '../document/model/declared-types';
import { linkedAnalysisOf, neededBy } from '../document/model/text-analysis';
import type { ProjectReader } from '../document/model/transaction';
import { liveData } from '../document/schema/field-values';
import { DEFAULT_MAX_COUNT, type Settings } from '../document/schema/settings';
import type { BakedScene, Bundle } from '../world/bundle';
import type { Capacity } from '../world/world';

/** How many objects, and components of each type, a scene starts with. */
export function countContents({ objects }: BakedScene): Capacity {
  const counts = new Map([['objects', objects.length]]);
  for (const { components } of objects)
    for (const { type } of components) counts.set(type, (counts.get(type) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** What can come into a scene while it plays. */
export interface Growth {
  /** Its code or a dynamic prototype can add anything. */
  isDynamic: boolean;
  /** `objects` and the component types that its factories can spawn, and theirs in turn. */
  spawnable: Set<string>;
}

/** `sharedTexts` are the text files that every scene counts as its own. */
export function growthOf(project: ProjectReader, bundle: Bundle, path: string, sharedTexts: string[]): Growth {
  const growth: Growth = { isDynamic: false, spawnable: new Set() };
  const texts = new Set(sharedTexts);
  const prototypes = new Set<string>();
  const visit = ({ objects }: BakedScene): void => {
    for (const { type: name, values } of objects.flatMap(({ components }) => components)) {
      const type = findBuiltInType(project, name);
      if (typeof values.file === 'string') texts.add(values.file);
      // A GUI's scripts are in its own file.
      const inner = typeof values.file === 'string' ? own(bundle.scenes, values.file) : undefined;
      for (const { values: guest } of inner?.objects.flatMap(({ components }) => components) ?? [])
        if (typeof guest.file === 'string') texts.add(guest.file);
      const declared = own(bundle.declaredTypes, name);
      if (declared) texts.add(declared.path);
      const spawning = type?.spawns?.(liveData(type.fields, values));
      if (!spawning) continue;
      const { prototype, isDynamic } = spawning;
      growth.isDynamic ||= isDynamic;
      growth.spawnable.add('objects');
      if (Object.hasOwn(bundle.scenes, prototype)) prototypes.add(prototype);
    }
  };
  visit(bundle.scenes[path]);
  for (const prototype of prototypes) {
    for (const name of Object.keys(countContents(bundle.scenes[prototype]))) growth.spawnable.add(name);
    visit(bundle.scenes[prototype]);
  }
  for (const text of texts) {
    growth.isDynamic ||= linkedAnalysisOf(project, text).isDynamic === true;
    for (const needed of neededBy(project, text)) texts.add(needed);
  }
  return growth;
}

/** Exact counts for what cannot grow, and `maxCounts` for what can, but never less than the scene starts with. */
export function planCapacity(scene: BakedScene, growth: Growth, { maxCounts }: Settings, allTypes: string[]): Capacity {
  const counts = { ...countContents(scene) };
  for (const name of growth.isDynamic ? ['objects', ...allTypes] : growth.spawnable)
    counts[name] = Math.max(own(counts, name) ?? 0, own(maxCounts, name) ?? DEFAULT_MAX_COUNT);
  return counts;
}
