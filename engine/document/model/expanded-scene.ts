import { Emitter, type Subscribable } from '../../base/emitter';
import { LIMITS } from '../../base/limits';
import { MultiMap } from '../../base/multi-map';
import { type Expansion, expandObject, type ResolvedComponent, type ResolvedObject } from './expansion';
import { splitAddress, splitFirst } from './ids';
import { type Change, readdress } from './patch';
import type { Scene } from './scene';
import type { ProjectReader } from './transaction';

export interface SceneChange {
  /** The keys of the scene's own objects that were expanded again. */
  keys: Set<string>;
  /** Every object that was added, changed or removed, prefab contents included. */
  addresses: Set<string>;
  /** Whether the shape of the tree changed: its objects, their order, or their lists of components. */
  restructured: boolean;
}

const shapeOf = (expansion: Expansion | undefined): string | undefined =>
  expansion?.objects
    .map((object) => [object.address, object.parent, object.components.map(({ key }) => key)])
    .join('\n');

/** A scene with its prefab instances expanded and its component files merged in. An edit redoes only what it touched. */
export class ExpandedScene {
  readonly project: ProjectReader;
  readonly path: string;
  readonly scene: Scene;
  /** Grows whenever an object or their order changes. */
  revision = 0;
  private readonly expansions = new Map<string, Expansion>();
  private readonly objects = new Map<string, ResolvedObject>();
  private readonly objectsById = new Map<string, ResolvedObject>();
  private readonly keysByFile = new MultiMap<string, string>();
  private readonly keysWithOwnTypes = new Set<string>();
  private readonly addressesByType = new MultiMap<string, string>();
  /** The children that prefabs give an object, in order. */
  private readonly contents = new MultiMap<string | null, string>();
  /** The latest first. */
  private readonly readdressed: Change['readdressed'] = [];
  private readonly emitter = new Emitter<SceneChange>();

  constructor(project: ProjectReader, path: string, scene: Scene) {
    this.project = project;
    this.path = path;
    this.scene = scene;
    for (const record of scene.descendants()) this.remember(record.key);
  }

  get changes(): Subscribable<SceneChange> {
    return this.emitter;
  }

  get size(): number {
    return this.objects.size;
  }

  get(address: string): ResolvedObject | undefined {
    return this.objects.get(address);
  }

  /** By flat id, with its leading slash. */
  byId(id: string): ResolvedObject | undefined {
    return this.objectsById.get(id);
  }

  /** By `objectAddress#componentKey`. */
  component(address: string): ResolvedComponent | undefined {
    const [objectAddress, key] = splitAddress(address);
    return this.objects.get(objectAddress)?.components.find((component) => component.key === key);
  }

  /** The address that this one began as, which a rename of something new leaves alone. For keeping a view of it alive. */
  originOf(address: string): string {
    return this.readdressed.reduce((later, { before, after }) => readdress(later, after, before), address);
  }

  expansionOf(key: string): Expansion | undefined {
    return this.expansions.get(key);
  }

  /** The addresses of the objects that have a component of this type, in no particular order. */
  withType(typeName: string): ReadonlySet<string> {
    return this.addressesByType.get(typeName);
  }

  /** An object whose place inside a prefab has gone hangs from the instance itself. */
  parentOf({ parent }: ResolvedObject): ResolvedObject | undefined {
    let address = parent;
    while (address?.includes('/') && !this.objects.has(address)) address = address.slice(0, address.lastIndexOf('/'));
    return address === null ? undefined : this.objects.get(address);
  }

  /** The object itself, then its parent, and so on up. */
  *lineage(address: string): Generator<ResolvedObject> {
    for (let object = this.objects.get(address); object; object = this.parentOf(object)) yield object;
  }

  /** Addresses in outline order: a prefab's contents, then what the scene added. */
  childrenOf(address: string | null): readonly string[] {
    if (address === null) return this.scene.childrenOf(null);
    const [key] = splitFirst(address);
    const added = this.scene.childrenOf(key);
    if (this.expansions.get(key)?.objects.length === 1) return added;
    const hangsHere = (child: string): boolean =>
      this.parentOf(this.objects.get(child) as ResolvedObject)?.address === address;
    return [...this.contents.get(address), ...added.filter(hangsHere)];
  }

  /** Everything beneath `address`, in outline order. */
  *descendants(address: string | null = null): Generator<ResolvedObject> {
    const pending = this.childrenOf(address).toReversed();
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      yield this.objects.get(next) as ResolvedObject;
      const children = this.childrenOf(next);
      for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
    }
  }

  /** Catches up with the project. The owner calls `announce` once every scene has. */
  update(change: Change): SceneChange {
    for (const each of change.readdressed) if (each.path === this.path) this.readdressed.unshift(each);
    const keys = new Set(change.objects.get(this.path));
    for (const path of [...change.files, ...change.objects.keys()]) {
      for (const key of this.keysByFile.get(path)) keys.add(key);
    }
    if ([...change.files].some((path) => this.project.registry.fileType(path)?.analyze)) {
      for (const key of this.keysWithOwnTypes) keys.add(key);
    }
    const result: SceneChange = { keys, addresses: new Set(), restructured: change.reordered.has(this.path) };
    if (keys.size > 0 || result.restructured) this.revision++;
    // All are forgotten first, since two objects may have swapped ids.
    const before = Array.from(keys, (key) => this.forget(key));
    [...keys].forEach((key, i) => {
      const after = this.remember(key);
      for (const { address } of [...(before[i]?.objects ?? []), ...(after?.objects ?? [])])
        result.addresses.add(address);
      result.restructured ||= shapeOf(before[i]) !== shapeOf(after);
    });
    return result;
  }

  announce(change: SceneChange): void {
    if (change.keys.size > 0) this.emitter.emit(change);
  }

  private remember(key: string): Expansion | undefined {
    const record = this.scene.get(key);
    if (!record) return undefined;
    const expansion = expandObject(this.project, this.path, record, LIMITS.objects - this.objects.size);
    this.expansions.set(key, expansion);
    if (expansion.hasOwnTypes) this.keysWithOwnTypes.add(key);
    for (const file of expansion.files) this.keysByFile.add(file, key);
    for (const object of expansion.objects) {
      this.objects.set(object.address, object);
      this.objectsById.set(object.id, object);
      if (object.address !== key) this.contents.add(this.parentOf(object)?.address ?? null, object.address);
      for (const { type } of object.components) if (type) this.addressesByType.add(type.name, object.address);
    }
    return expansion;
  }

  private forget(key: string): Expansion | undefined {
    const expansion = this.expansions.get(key);
    this.expansions.delete(key);
    this.keysWithOwnTypes.delete(key);
    for (const file of expansion?.files ?? []) this.keysByFile.delete(file, key);
    for (const object of expansion?.objects ?? []) {
      this.objects.delete(object.address);
      this.objectsById.delete(object.id);
      this.contents.clear(object.address);
      for (const { type } of object.components) if (type) this.addressesByType.delete(type.name, object.address);
    }
    return expansion;
  }
}
