import { Emitter, type Subscribable } from '../../base/emitter';
import { LIMITS } from '../../base/limits';
import { MultiMap } from '../../base/multi-map';
import { hasSuffix, PREFAB_SUFFIX } from '../../base/paths';
import { Expander, type Expansion, type ResolvedComponent, type ResolvedObject } from './expansion';
import { splitAddress } from './ids';
import { type Change, readdress } from './patch';
import { BASE, prefabIn } from './prefab-contents';
import type { Scene } from './scene';
import type { ProjectReader } from './transaction';

/** An object that has new values, and the same id, place, prefab and list of components. */
export interface Revision {
  before: ResolvedObject;
  after: ResolvedObject;
}

export interface SceneChange {
  /** The keys of the scene's own objects whose expansions have changed. */
  keys: Set<string>;
  /** The subset of `keys` in which only values have changed. */
  revised: Map<string, Revision[]>;
  /** Every object that was added, changed or removed, prefab contents included. */
  addresses: Set<string>;
  /** Whether the shape of the tree changed: its objects, their order, or their lists of components. */
  restructured: boolean;
}

const haveOneShape = (some: readonly ResolvedObject[], others: readonly ResolvedObject[]): boolean =>
  some.length === others.length &&
  some.every(({ address, parent, components }, i) => {
    const other = others[i];
    if (address !== other.address || parent !== other.parent) return false;
    return (
      components.length === other.components.length && components.every(({ key }, j) => key === other.components[j].key)
    );
  });

/** A scene with its prefab instances expanded and its component files merged in. An edit redoes only what it touched. */
export class ExpandedScene {
  readonly project: ProjectReader;
  readonly path: string;
  readonly scene: Scene;
  /** Grows whenever an object or their order changes. */
  revision = 0;
  private readonly expansions = new Map<string, Expansion>();
  private readonly objects = new Map<string, ResolvedObject>();
  private readonly addressesById = new Map<string, string>();
  private readonly keysByFile = new MultiMap<string, string>();
  private readonly keysWithOwnTypes = new Set<string>();
  private readonly addressesByType = new MultiMap<string, string>();
  /** The children that prefabs give an object, in order. */
  private readonly contents = new MultiMap<string | null, string>();
  /** By the key of an instance, how many objects its prefab gives it; and the sum of those. */
  private readonly contentCounts = new Map<string, number>();
  private contentCount = 0;
  /** At the last update. */
  private wasTooLarge: boolean;
  /** The latest first. */
  private readonly readdressed: Change['readdressed'] = [];
  private readonly emitter = new Emitter<SceneChange>();

  constructor(project: ProjectReader, path: string, scene: Scene) {
    this.project = project;
    this.path = path;
    this.scene = scene;
    const [expander, records] = [new Expander(project, path), [...scene.descendants()]];
    for (const { key } of records) this.count(key, expander);
    this.wasTooLarge = this.isTooLarge;
    for (const { key } of records) this.remember(key, expander);
  }

  /** How many objects it has with the contents of its prefabs, whether or not they are expanded. */
  get fullSize(): number {
    return this.scene.size + this.contentCount;
  }

  /** No instance is expanded then. */
  get isTooLarge(): boolean {
    return this.fullSize > LIMITS.objects;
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
    const address = this.addressesById.get(id);
    return address === undefined ? undefined : this.objects.get(address);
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
    while (address !== null) {
      const found = this.objects.get(address);
      if (found || !address.includes('/')) return found;
      address = address.slice(0, address.lastIndexOf('/'));
    }
    return undefined;
  }

  /** The object itself, then its parent, and so on up. */
  *lineage(address: string): Generator<ResolvedObject> {
    for (let object = this.objects.get(address); object; object = this.parentOf(object)) yield object;
  }

  /** Addresses in outline order: a prefab's contents, then what the scene added. */
  childrenOf(address: string | null): readonly string[] {
    if (address === null) return this.scene.childrenOf(null);
    const slash = address.indexOf('/');
    const key = slash < 0 ? address : address.slice(0, slash);
    const added = this.scene.childrenOf(key);
    if (this.expansions.get(key)?.objects.length === 1) return added;
    if (added.length === 0) return [...this.contents.get(address)];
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
    const result: SceneChange = {
      keys: new Set(),
      revised: new Map(),
      addresses: new Set(),
      restructured: change.reordered.has(this.path),
    };
    const expander = new Expander(this.project, this.path);
    const { edited, stale } = this.keysTouchedBy(change);
    if (edited.size + stale.size > 0) this.revision++;
    for (const key of edited) if (stale.has(key) || !this.revise(key, change, expander, result)) stale.add(key);
    if (stale.size === 0) return result;

    for (const key of stale) this.count(key, expander);
    if (this.isTooLarge !== this.wasTooLarge) for (const key of this.contentCounts.keys()) stale.add(key);
    this.wasTooLarge = this.isTooLarge;
    // All are forgotten first, since two objects may have swapped ids.
    const before = Array.from(stale, (key) => this.forget(key));
    let i = 0;
    for (const key of stale) {
      const [old, now] = [before[i++]?.objects ?? [], this.remember(key, expander)?.objects ?? []];
      result.keys.add(key);
      result.revised.delete(key);
      for (const { address } of old) result.addresses.add(address);
      for (const { address } of now) result.addresses.add(address);
      result.restructured ||= !haveOneShape(old, now);
    }
    return result;
  }

  announce(change: SceneChange): void {
    if (change.keys.size > 0) this.emitter.emit(change);
  }

  /** In the `edited`, records of objects have changed. The `stale` must be expanded again in any case. */
  private keysTouchedBy({ files, objects, reordered }: Change): { edited: Set<string>; stale: Set<string> } {
    const { registry } = this.project;
    const [edited, stale] = [new Set(objects.get(this.path)), new Set<string>()];
    for (const path of this.keysByFile.keysAmong(files)) for (const key of this.keysByFile.get(path)) stale.add(key);
    for (const path of this.keysByFile.keysAmong(objects)) {
      const keys = reordered.has(path) || !hasSuffix(path, [PREFAB_SUFFIX]) ? stale : edited;
      for (const key of this.keysByFile.get(path)) keys.add(key);
    }
    if (this.keysWithOwnTypes.size > 0 && [...files].some((path) => registry.fileType(path)?.analyze))
      for (const key of this.keysWithOwnTypes) stale.add(key);
    return { edited, stale };
  }

  /** Replaces only those objects of an expansion whose records have new values. Returns false if that is not enough. */
  private revise(key: string, change: Change, expander: Expander, result: SceneChange): boolean {
    const expansion = this.expansions.get(key);
    if (!expansion || expansion.fault || this.wasTooLarge) return false;
    let hasNewRoot = false;
    for (const [path, folded] of expansion.folded ?? []) {
      if (!change.objects.get(path)?.has(folded)) continue;
      if (folded === BASE) return false;
      hasNewRoot = true;
    }
    const revisions: Revision[] = [];
    const objects = expansion.objects.slice();
    for (let i = 0; i < objects.length; i++) {
      const before = objects[i];
      const { key: inner } = before.record;
      const contents = expansion.folded && before.scope && expander.counter.contentsOf(before.file);
      const variant = contents?.bases.length ? contents : undefined;
      const oldRoot = before.asRoot?.root;
      const root = hasNewRoot && oldRoot ? expander.counter.contentsOf(prefabIn(before.values) ?? '')?.root : oldRoot;
      if (oldRoot && !root) return false;
      if (
        root === oldRoot &&
        !change.objects.get(before.file)?.has(inner) &&
        !variant?.bases.some((path) => change.objects.get(path)?.has(inner))
      )
        continue;
      const file = this.project.files.get(before.file);
      const stored = file?.kind === 'scene' ? file.scene.get(inner) : undefined;
      const record = variant ? variant.records.find((each) => each.key === inner) : stored;
      const after = record && expander.revise(before, record, root);
      if (!after) return false;
      objects[i] = after;
      revisions.push({ before, after });
    }
    expansion.objects = objects;
    for (const { after } of revisions) {
      this.objects.set(after.address, after);
      result.addresses.add(after.address);
    }
    result.keys.add(key);
    result.revised.set(key, revisions);
    return true;
  }

  private count(key: string, { counter }: Expander): void {
    const record = this.scene.get(key);
    const count = record && counter.ofRecord(this.path, record);
    const contents = count && !count.fault ? count.objects - 1 : 0;
    this.contentCount += contents - (this.contentCounts.get(key) ?? 0);
    if (contents > 0) this.contentCounts.set(key, contents);
    else this.contentCounts.delete(key);
  }

  private remember(key: string, expander: Expander): Expansion | undefined {
    const record = this.scene.get(key);
    if (!record) return undefined;
    const expansion = expander.expand(record, !this.isTooLarge);
    this.expansions.set(key, expansion);
    if (expansion.hasOwnTypes) this.keysWithOwnTypes.add(key);
    for (const file of expansion.files) this.keysByFile.add(file, key);
    for (const object of expansion.objects) {
      this.objects.set(object.address, object);
      this.addressesById.set(object.id, object.address);
      if (object.address !== key) this.contents.add(this.parentOf(object)?.address ?? null, object.address);
      for (const { type } of object.components) if (type) this.addressesByType.add(type.name, object.address);
    }
    return expansion;
  }

  private forget(key: string): Expansion | undefined {
    const expansion = this.expansions.get(key);
    if (!expansion) return undefined;
    this.expansions.delete(key);
    this.keysWithOwnTypes.delete(key);
    for (const file of expansion.files) this.keysByFile.delete(file, key);
    for (const object of expansion.objects) {
      this.objects.delete(object.address);
      this.addressesById.delete(object.id);
      this.contents.clear(object.address);
      for (const { type } of object.components) if (type) this.addressesByType.delete(type.name, object.address);
    }
    return expansion;
  }
}
