const EMPTY: ReadonlySet<never> = new Set();

/** A map from each key to a set of values, in the order that they were added. */
export class MultiMap<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  get size(): number {
    return this.sets.size;
  }

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? EMPTY;
  }

  keys(): Iterable<Key> {
    return this.sets.keys();
  }

  /** Its keys that `others` has too. It goes through the smaller of the two. */
  keysAmong(others: ReadonlySet<Key> | ReadonlyMap<Key, unknown>): Key[] {
    const [fewer, more] = others.size < this.sets.size ? [others, this.sets] : [this.sets, others];
    return fewer.size === 0 ? [] : [...fewer.keys()].filter((key) => more.has(key));
  }

  add(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set) set.add(value);
    else this.sets.set(key, new Set([value]));
  }

  delete(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }

  clear(key: Key): void {
    this.sets.delete(key);
  }
}
