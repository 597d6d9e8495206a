import type { Deferred } from '../../scripting/typescript/runtime/deferred';
import type { Game } from '../../world/game';

/** Evaluates code in a scope of the game's. The code can call the second argument `__value`. */
export type ScopeAccess = (code: string, value?: unknown) => unknown;

/** What it takes to go back to the moment at which it began. */
export interface Epoch {
  /** Raised by each new one. */
  readonly number: number;
  /** Each says that something has happened since which nothing can undo, such as a generator from before going on. */
  readonly spoilers: (() => boolean)[];
  readonly undos: (() => void)[];
  readonly saved: Set<object>;
}

export const isSpoiled = ({ spoilers }: Epoch): boolean => spoilers.some((hasHappened) => hasHappened());

/** Its fields are private to the engine. */
const isPromiseState = (value: object): value is Deferred => Object.isFrozen(value) && 'isAwaited' in value;

const ALWAYS = (): boolean => true;

function undoOfProperties(object: object, next: unknown[]): () => void {
  const properties = new Map<string, PropertyDescriptor>();
  for (const key of Object.keys(object)) {
    const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    properties.set(key, property);
    next.push(property.value);
  }
  return () => {
    // The order of keys is state too, so once it differs they are all set afresh.
    const [keys, before] = [Object.keys(object), [...properties.keys()]];
    if (keys.some((key, i) => key !== before[i])) for (const key of keys) Reflect.deleteProperty(object, key);
    for (const [key, property] of properties)
      if (!Object.hasOwn(object, key) || (!property.get && !Object.is(Reflect.get(object, key), property.value)))
        Reflect.defineProperty(object, key, property);
  };
}

/** Saves one object's own contents, and adds what it holds to `next`. */
function undoOf(object: object, next: unknown[]): () => void {
  if (ArrayBuffer.isView(object)) {
    const bytes = new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
    const copy = bytes.slice();
    return () => bytes.set(copy);
  }
  if (Array.isArray(object)) {
    const items = object.slice();
    for (const item of items) next.push(item);
    return () => {
      if (object.length !== items.length) object.length = items.length;
      for (const [i, item] of items.entries()) if (!Object.is(object[i], item)) object[i] = item;
    };
  }
  if (object instanceof Map || object instanceof Set) {
    const entries = [...object.entries()];
    for (const entry of entries) next.push(...entry);
    return () => {
      object.clear();
      for (const [key, item] of entries) object instanceof Map ? object.set(key, item) : object.add(key);
    };
  }
  if (!(object instanceof Date)) return undoOfProperties(object, next);
  const time = object.getTime();
  return () => object.setTime(time);
}

/**
 * Takes JavaScript's state back in place. A snapshot makes copies, which a closure or a module's variable would not
 * refer to. Here each object and variable is saved once in an epoch, before code can reach it, and is written back.
 */
export class UndoLog {
  /** The number of the latest epoch that has begun. What is made now is at least this young. */
  now = 0;
  private readonly game: Game;
  /** Oldest first. */
  private epochs: Epoch[] = [];

  constructor(game: Game) {
    this.game = game;
  }

  get isRecording(): boolean {
    return this.epochs.length > 0;
  }

  begin(): Epoch {
    const epoch = { number: ++this.now, spoilers: [], undos: [], saved: new Set<object>() };
    this.epochs.push(epoch);
    return epoch;
  }

  /** Saves all that can be reached from a value, short of the engine's own objects. */
  save(root: unknown): void {
    const { saved, undos, spoilers } = this.epochs.at(-1) as Epoch;
    const pending = [root];
    while (pending.length > 0) {
      const value = pending.pop();
      const isObject = typeof value === 'function' || (typeof value === 'object' && value !== null);
      if (!isObject || saved.has(value) || value === this.game || value === globalThis) continue;
      saved.add(value);
      if (isPromiseState(value) && value.isUnfinished) {
        const { isAwaited } = value;
        spoilers.push(() => !value.isUnfinished || value.isAwaited !== isAwaited);
      }
      if (Object.getOwnPropertyDescriptor(value, 'game')?.value !== this.game) undos.push(undoOf(value, pending));
    }
  }

  saveVariables(names: readonly string[], access: ScopeAccess): void {
    for (const name of names) {
      // One that has not been declared yet cannot be read, and will be declared again.
      const [value] = attempt(() => [access(name)]) ?? [];
      this.epochs.at(-1)?.undos.push(() => Object.is(access(name), value) || access(`${name}=__value`, value));
      this.save(value);
    }
  }

  /** Something that was made in this epoch has changed beyond undoing, so no later one can be gone back to. */
  spoilAfter(number: number): void {
    for (const epoch of this.epochs) if (epoch.number > number) epoch.spoilers[0] = ALWAYS;
  }

  /** Goes back to where `epoch` began, and ends it and all later ones. */
  undo(epoch: Epoch): void {
    for (const { undos } of this.epochs.splice(this.epochs.indexOf(epoch)).reverse())
      for (const undo of undos.reverse()) attempt(undo);
  }

  /** Frees what only earlier epochs need. */
  keepFrom(epoch: Epoch | undefined): void {
    this.epochs = epoch ? this.epochs.slice(this.epochs.indexOf(epoch)) : [];
  }
}

/** A constant, a frozen object or a view of a deleted component refuses a write, and needs none. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
