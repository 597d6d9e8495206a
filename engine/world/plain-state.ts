/**
 * A large part of a component's state, such as a row of tiles, whose writers raise `version`. Snapshots share one copy
 * of it, and hashes one digest, until they do.
 */
export interface Versioned {
  readonly isVersioned: true;
  version: number;
}

export const isVersioned = (value: object): value is Versioned => (value as Versioned).isVersioned === true;

/** A frozen object that still changes inside, such as a promise. A snapshot that holds it meanwhile cannot be restored later. */
export interface Unfinished {
  readonly isUnfinished: boolean;
}

export const isUnfinished = (value: unknown): boolean => (value as Unfinished).isUnfinished === true;

/** A function, or a frozen object with one, or a promise. It works only in the game that made it. */
export const isCode = (value: unknown): boolean =>
  typeof value === 'function' ||
  (typeof value === 'object' && ['run', 'isUnfinished'].some((key) => key in (value as object)));

/** The copies that snapshots share. Nothing writes to them. */
const sharedCopies = new WeakMap<Versioned, Versioned>();

function sharedCopyOf(value: Versioned): Versioned {
  if (sharedCopies.get(value)?.version !== value.version) sharedCopies.set(value, cloneState(value));
  return sharedCopies.get(value) as Versioned;
}

/**
 * A deep copy that keeps prototypes and shared references. Functions and frozen objects are shared, not copied.
 * With `isForKeeping`, nobody will write to the copy, so it may share its `Versioned` parts with earlier copies.
 */
export function cloneState<T>(value: T, isForKeeping = false): T {
  const copies = new Map<unknown, unknown>();
  const keep = <Copy>(original: object, copy: Copy): Copy => {
    copies.set(original, copy);
    return copy;
  };
  const clone = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (copies.has(part)) return copies.get(part);
    if (ArrayBuffer.isView(part)) return keep(part, (part as Uint8Array).slice());
    if (Object.isFrozen(part)) return part;
    if (Array.isArray(part)) {
      const copy = keep(part, part.slice());
      for (let i = 0; i < copy.length; i++) if (typeof copy[i] === 'object') copy[i] = clone(copy[i]);
      return copy;
    }
    if (part instanceof Map) {
      const copy = keep(part, new Map());
      for (const [key, item] of part) copy.set(clone(key), clone(item));
      return copy;
    }
    if (part instanceof Set) {
      const copy = keep(part, new Set());
      for (const item of part) copy.add(clone(item));
      return copy;
    }
    if (isForKeeping && isVersioned(part)) return sharedCopyOf(part);
    const copy = keep(part, { ...part }) as Record<string, unknown>;
    for (const key in copy) if (typeof copy[key] === 'object') copy[key] = clone(copy[key]);
    const prototype = Object.getPrototypeOf(part);
    return prototype === Object.prototype ? copy : Object.setPrototypeOf(copy, prototype);
  };
  return clone(value) as T;
}
