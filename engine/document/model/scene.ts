import type { JsonObject } from '../../base/json';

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

/** By address within the prefab: `head`, `head#sprite`, or `arm/hand#sprite` through a nested instance. */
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

const NO_CHILDREN: readonly string[] = [];

/** The objects of one scene or prefab file. Records are immutable, and only a transaction calls `replace`. */
export class Scene {
  /** Top-level keys of the file other than `format` and `objects`, kept so that they survive a save. */
  readonly extras: JsonObject;
  private readonly records = new Map<string, ObjectRecord>();
  private readonly keysById = new Map<string, string>();
  private readonly childKeys = new Map<string | null, string[]>();
  /** Of each object that has changed since the last save, what it was then. */
  private readonly lastSaved = new Map<string, ObjectRecord | undefined>();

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
    return this.childKeys.get(key) ?? NO_CHILDREN;
  }

  indexOf(record: ObjectRecord): number {
    return this.childrenOf(record.parent).lastIndexOf(record.key);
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
    const stays = before && after && before.record.parent === after.record.parent && before.index === after.index;
    if (before) {
      this.keysById.delete(before.record.id);
      if (!after) this.records.delete(before.record.key);
      if (!stays) this.childKeys.get(before.record.parent)?.splice(before.index, 1);
    }
    if (!after) return;
    const { record, index } = after;
    this.records.set(record.key, record);
    this.keysById.set(record.id, record.key);
    if (stays) return;
    const siblings = this.childKeys.get(record.parent);
    if (siblings) siblings.splice(index, 0, record.key);
    else this.childKeys.set(record.parent, [record.key]);
  }
}
