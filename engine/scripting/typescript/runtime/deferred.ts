import type { Unfinished } from '../../../world/plain-state';
import type { Continuation, Tasks } from './tasks';

type Handler = (value: unknown) => void;

/** What settles a promise that the engine made. It is watched only while the promise may still be of use. */
export interface Source {
  /** Something has begun to wait for it. */
  start(): void;
  /** Nothing waits for it any more. */
  stop(): void;
  /** Whether it has ended, although it was not being watched. */
  hasEnded?(): boolean;
}

/** The key of a game's promise that holds its `Deferred`. */
export const DEFERRED = '__deferred';

const deferredOf = (value: unknown): Deferred | undefined => (value as { [DEFERRED]?: Deferred } | null)?.[DEFERRED];

/** The state of one promise of a game. It is frozen and its fields are private, so snapshots share it. */
export class Deferred implements Unfinished {
  readonly #tasks: Tasks;
  readonly #source: Source | undefined;
  readonly #waiting = new Set<Continuation>();
  #outcome: { isFailure: boolean; value: unknown } | undefined;
  /** `resolve` or `reject` has been called. It may still wait for another promise. */
  #isResolved = false;
  #isHandled = false;

  constructor(tasks: Tasks, source?: Source) {
    this.#tasks = tasks;
    this.#source = source;
    Object.freeze(this);
  }

  /** The promise's own, or a new one that follows any other value. */
  static of(tasks: Tasks, value: unknown): Deferred {
    const known = deferredOf(value);
    if (known) return known;
    const deferred = new Deferred(tasks);
    deferred.resolve(value);
    return deferred;
  }

  get isUnfinished(): boolean {
    return !this.#outcome && !this.#source?.hasEnded?.();
  }

  get isAwaited(): boolean {
    return this.#waiting.size > 0;
  }

  resolve(value: unknown): void {
    if (this.#isResolved) return;
    this.#isResolved = true;
    this.#follow(value);
  }

  reject(reason: unknown): void {
    if (this.#isResolved) return;
    this.#isResolved = true;
    this.#settle(true, reason);
  }

  /** One of the handlers will run as code of the present owner. Returns a function that takes them back. */
  subscribe(onValue: Handler, onFailure: Handler): () => void {
    const tasks = this.#tasks;
    const drop = (): void => {
      if (!this.#waiting.delete(continuation)) return;
      tasks.state.suspended.delete(continuation);
      if (!this.isAwaited) this.#source?.stop();
    };
    const run = (): void => (this.#outcome?.isFailure ? onFailure : onValue)(this.#outcome?.value);
    const continuation: Continuation = Object.freeze({ owner: tasks.owner, run, drop });
    this.#isHandled = true;
    if (this.#outcome) tasks.state.ready.push(continuation);
    else {
      this.#waiting.add(continuation);
      tasks.state.suspended.add(continuation);
      this.#source?.start();
    }
    return drop;
  }

  #follow(value: unknown): void {
    const other = deferredOf(value);
    try {
      if (other === this) throw new TypeError('A promise cannot wait for itself.');
      if (value instanceof Promise) {
        value.catch(() => undefined);
        throw new Error('This promise is settled outside the game, at no fixed step, so a game cannot wait for it.');
      }
      const then = Object(value) === value ? (value as PromiseLike<unknown>).then : undefined;
      if (other)
        other.subscribe(
          (result) => this.#settle(false, result),
          (reason) => this.#settle(true, reason),
        );
      else if (typeof then === 'function')
        then.call(
          value,
          (result) => this.#follow(result),
          (reason) => this.#settle(true, reason),
        );
      else this.#settle(false, value);
    } catch (error) {
      this.#settle(true, error);
    }
  }

  #settle(isFailure: boolean, value: unknown): void {
    if (this.#outcome) return;
    this.#outcome = { isFailure, value };
    this.#source?.stop();
    const { state, owner } = this.#tasks;
    for (const continuation of this.#waiting) {
      state.suspended.delete(continuation);
      state.ready.push(continuation);
    }
    this.#waiting.clear();
    const run = (): void => {
      if (!this.#isHandled) throw value;
    };
    if (isFailure && !this.#isHandled) state.failures.push({ owner, run });
  }
}
