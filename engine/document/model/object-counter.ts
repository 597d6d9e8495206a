import type { JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { isBase, type PrefabContents, prefabContents, prefabIn } from './prefab-contents';
import type { ObjectRecord, Overrides, Scene } from './scene';
import type { ProjectReader } from './transaction';

/** What expanding something would come to. */
export interface Count {
  objects: number;
  /** Prefabs within prefabs. */
  depth: number;
  /** Every prefab that was consulted, present or not. */
  files: ReadonlySet<string>;
  /** Why it cannot be expanded. `objects` is then incomplete. */
  fault?: string;
}

/** By address within a prefab, the prefab that an override gives the object there. */
type Swaps = ReadonlyMap<string, JsonObject>;

const ALONE: Count = { objects: 1, depth: 0, files: new Set() };
const NO_SWAPS: Swaps = new Map();

const TOO_DEEP = `Prefabs nest more than ${LIMITS.prefabDepth} deep. Unpack some.`;
const TOO_MANY = `With this prefab the scene has more than ${LIMITS.objects} objects. Use fewer instances.`;

export const tooManyObjects = (count: number): string =>
  `With its prefabs the scene has ${count} objects, over the limit of ${LIMITS.objects}. Use fewer instances, or split the scene.`;

/** `chain` has the files from a scene down to a prefab. */
function nestingFault(chain: readonly string[]): string | undefined {
  if (chain.indexOf(chain[chain.length - 1]) < chain.length - 1)
    return `Prefabs contain each other: ${chain.join(' > ')}. Remove one of these instances.`;
  return chain.length > LIMITS.prefabDepth ? TOO_DEEP : undefined;
}

/** The same for the last prefab of `chain` with the prefabs that it follows. */
export function contentsFault(chain: readonly string[], { bases, fault }: PrefabContents): string | undefined {
  const holder = bases.find((base) => chain.includes(base));
  return fault ?? nestingFault(chain) ?? (holder && nestingFault([...chain, holder]));
}

/** Those inside the instance `key`: its own overrides, under those from further out. */
function swapsInside(key: string, overrides: Overrides | undefined, outer: Swaps): Swaps {
  if (!overrides && outer.size === 0) return NO_SWAPS;
  const swaps = new Map(Object.entries(overrides ?? {}).filter(([, values]) => Object.hasOwn(values, 'prefab')));
  for (const [address, values] of outer)
    if (address.startsWith(`${key}/`)) swaps.set(address.slice(key.length + 1), values);
  return swaps;
}

/** Counts objects without expanding them, going through each prefab once. It is good only until the project changes. */
export class ObjectCounter {
  private readonly project: ProjectReader;
  private known?: Map<string, Count>;
  private prefabs?: Map<string, PrefabContents | undefined>;

  constructor(project: ProjectReader) {
    this.project = project;
  }

  contentsOf(path: string): PrefabContents | undefined {
    this.prefabs ??= new Map();
    if (!this.prefabs.has(path)) this.prefabs.set(path, prefabContents(this.project, path));
    return this.prefabs.get(path);
  }

  /** One of the objects of the scene at `path`, with its prefab's contents. */
  ofRecord(path: string, record: ObjectRecord): Count {
    if (record.values.prefab === undefined) return ALONE;
    const count = this.instance(record, [path], NO_SWAPS);
    return count.objects > LIMITS.objects && !count.fault ? { ...count, fault: TOO_MANY } : count;
  }

  /** All that the scene or prefab at `path` holds. */
  ofFile(path: string): Count {
    return this.contents([path], NO_SWAPS);
  }

  /** No fewer than `ofFile` finds, at the cost of the prefabs that the scene uses and not of their instances. */
  mostIn(scene: Scene): number {
    // An override can give an object another prefab.
    if (scene.countUsing('=prefab') > 0) return Number.POSITIVE_INFINITY;
    return [...scene.uses()].reduce((sum, use) => sum + scene.countUsing(use) * this.ofFile(use).objects, scene.size);
  }

  private instance(record: ObjectRecord, chain: string[], swaps: Swaps): Count {
    const { key, values, overrides } = record;
    const prefab = prefabIn(swaps.get(key) ?? values);
    if (prefab === undefined) return ALONE;
    const count = this.contents([...chain, prefab], swapsInside(key, overrides, swaps));
    const isItsRoot = !count.fault && this.contentsOf(prefab)?.root && !isBase(record);
    return { ...count, objects: count.objects + (isItsRoot ? 0 : 1), depth: count.depth + 1 };
  }

  private contents(chain: string[], swaps: Swaps): Count {
    const path = chain[chain.length - 1];
    const contents = this.contentsOf(path);
    if (!contents) return { objects: 0, depth: -1, files: new Set([path]) };
    const fault = contentsFault(chain, contents);
    if (fault) return { objects: 0, depth: 0, files: new Set([path, ...contents.bases]), fault };
    this.known ??= new Map();
    const known = swaps.size === 0 ? this.known.get(path) : undefined;
    if (known) return chain.length + known.depth > LIMITS.prefabDepth ? { ...known, fault: TOO_DEEP } : known;

    const files = new Set([path, ...contents.bases]);
    const count: Count = { objects: 0, depth: 0, files };
    for (const record of contents.records) {
      const part = this.instance(record, chain, swaps);
      for (const each of part.files) files.add(each);
      count.objects += part.objects;
      count.depth = Math.max(count.depth, part.depth);
      if (part.fault) return { ...count, fault: part.fault };
    }
    if (swaps.size === 0) this.known.set(path, count);
    return count;
  }
}
