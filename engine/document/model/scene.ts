import type { JsonObject } from '../../base/json';
import { MultiMap } from '../../base/multi-map';
import { rooted } from '../../base/paths';
import { additionsIn } from './added-components';
import { KeyList } from './key-list';

/** A key is what overrides and merges go by, and never changes once saved. An id is the name that people see. */
export interface ComponentRecord {
  readonly key: string;
  readonly id: string;
  /** In place: the name of its type. */
  readonly type?: string;
  /** A reference: the file that gives its type and the values that `values` override. */
  readonly file?: string;
  readonly values: JsonObject;
}

/**
 * By address within the prefab: `head`, `head#sprite`, or `arm/hand#sprite` through a nested instance.
 * A component of the prefab's root is `#sprite`. `added-components.ts` has the overrides that add and remove one.
 */
export type Overrides = { readonly [address: string]: JsonObject };

export interface ObjectRecord {
  readonly key: string;
  readonly id: string;
  /** The parent's key, or null at the top. */
  readonly parent: string | null;
  /** When the parent is a prefab instance: the address within the prefab of the object that this one hangs from. */
  readonly under?: string;
  /** The fields of `OBJECT_FIELDS`, and any unknown ones. */
  readonly values: JsonObject;
  readonly overrides?: Overrides;
  readonly components: readonly ComponentRecord[];
}

/** An object together with its index among its siblings. */
export interface Placement {
  readonly record: ObjectRecord;
  readonly index: number;
}

/** What a record uses: its prefab, each component's type or file, and `=name` for each field that it overrides. */
function usesOf({ values: { prefab }, components, overrides }: ObjectRecord): string[] {
  const all = overrides ? [components, ...additionsIn(overrides).values()].flat() : components;
  return [
    ...(typeof prefab === 'string' ? [rooted(prefab)] : []),
    ...all.map(({ type, file }) => (file === undefined ? (type ?? '') : rooted(file))),
    ...Object.values(overrides ?? {}).flatMap((values) => Object.keys(values).map((name) => `=${name}`)),
  ];
}

const NO_CHILDREN: readonly string[] = [];

/** The objects of one scene or prefab file. Records are immutable, and only a transaction calls `replace`. */
export class Scene {
  /** Top-level keys of the file other than `format` and `objects`, kept so that they survive a save. */
  readonly extras: JsonObject;
  private readonly records = new Map<string, ObjectRecord>();
  private readonly keysById = new Map<string, string>();
  private readonly childKeys = new Map<string | null, KeyList>();
  /** Of each object that has changed since the last save, what it was then. */
  private readonly lastSaved = new Map<string, ObjectRecord | undefined>();
  /** Made when it is first asked for. */
  private keysByUse: MultiMap<string, string> | undefined;

  constructor(records: Iterable<ObjectRecord> = [], extras: JsonObject = {}) {
    this.extras = extras;
    for (const record of records) this.replace(undefined, { record, index: this.childrenOf(record.parent).length });
    this.markSaved();
  }

  get size(): number {
    return this.records.size;
  }

  get(key: string): ObjectRecord | undefined {
    return this.records.get(key);
  }

  byId(id: string): ObjectRecord | undefined {
    const key = this.keysById.get(id);
    return key === undefined ? undefined : this.records.get(key);
  }

  ids(): Iterable<string> {
    return this.keysById.keys();
  }

  childrenOf(key: string | null): readonly string[] {
    return this.childKeys.get(key)?.keys ?? NO_CHILDREN;
  }

  indexOf(record: ObjectRecord): number {
    return this.childKeys.get(record.parent)?.indexOf(record.key) ?? -1;
  }

  /** Everything beneath `key`, in outline order. */
  *descendants(key: string | null = null): Generator<ObjectRecord> {
    const pending = this.childrenOf(key).toReversed();
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      yield this.records.get(next) as ObjectRecord;
      const children = this.childrenOf(next);
      for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
    }
  }

  /** The object itself, then its parent, and so on up. */
  *lineage(key: string | null): Generator<ObjectRecord> {
    let record = key === null ? undefined : this.records.get(key);
    while (record) {
      yield record;
      record = record.parent === null ? undefined : this.records.get(record.parent);
    }
  }

  /** Everything that its records use: paths of prefabs and component files, names of types, and `=name` of overridden fields. */
  uses(): Iterable<string> {
    return this.indexOfUses().keys();
  }

  /** The records that have one of these `uses`, found without going through the others. */
  recordsUsing(uses: Iterable<string>): ObjectRecord[] {
    const keys = new Set([...uses].flatMap((use) => [...this.indexOfUses().get(use)]));
    return Array.from(keys, (key) => this.records.get(key) as ObjectRecord);
  }

  countUsing(use: string): number {
    return this.indexOfUses().get(use).size;
  }

  private indexOfUses(): MultiMap<string, string> {
    if (this.keysByUse) return this.keysByUse;
    this.keysByUse = new MultiMap();
    for (const record of this.descendants()) for (const use of usesOf(record)) this.keysByUse.add(use, record.key);
    return this.keysByUse;
  }

  /** The object as it was when the scene was read or last saved. */
  asSaved(key: string): ObjectRecord | undefined {
    return (this.lastSaved.has(key) ? this.lastSaved : this.records).get(key);
  }

  markSaved(): void {
    this.lastSaved.clear();
  }

  /** Adds, changes or removes one object. Swapping the arguments undoes it. */
  replace(before: Placement | undefined, after: Placement | undefined): void {
    const key = (before ?? after)?.record.key;
    if (key !== undefined && !this.lastSaved.has(key)) this.lastSaved.set(key, before?.record);
    if (this.keysByUse && key !== undefined) {
      const old = this.records.get(key);
      for (const use of old ? usesOf(old) : []) this.keysByUse.delete(use, key);
      for (const use of after ? usesOf(after.record) : []) this.keysByUse.add(use, key);
    }
    const stays = before && after && before.record.parent === after.record.parent && before.index === after.index;
    if (before) {
      if (before.record.id !== after?.record.id) this.keysById.delete(before.record.id);
      if (!after) this.records.delete(before.record.key);
      if (!stays) this.childKeys.get(before.record.parent)?.removeAt(before.index);
    }
    if (!after) return;
    const { record, index } = after;
    this.records.set(record.key, record);
    this.keysById.set(record.id, record.key);
    if (stays) return;
    if (!this.childKeys.has(record.parent)) this.childKeys.set(record.parent, new KeyList());
    this.childKeys.get(record.parent)?.insert(index, record.key);
  }
}
