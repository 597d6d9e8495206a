import { DEFERRED, Deferred } from './deferred';
import type { Host } from './host';

type Handler = ((value: unknown) => unknown) | null | undefined;
type Executor = (resolve: (value: unknown) => void, reject: (reason: unknown) => void) => void;

export interface Promises {
  /** What game code sees as `Promise`. */
  Promise: unknown;
  /** The promise that stands for a `Deferred`. */
  wrap(deferred: Deferred): PromiseLike<unknown>;
}

/** What one outcome of a list of promises does to the whole: it settles it at once, or is kept as an entry. */
type Rule = 'settles' | ((value: unknown) => unknown);

const same = (value: unknown): unknown => value;

/** The standard `Promise`, on the game's own queue. */
export function createPromises(host: Host): Promises {
  const { tasks } = host;

  /** Once it has settled it stops waiting for the rest, so that the losers of a race hold nothing up. */
  function combine(values: Iterable<unknown>, onValue: Rule, onFailure: Rule): GamePromise {
    return new GamePromise((resolve, reject) => {
      const all = Array.from(values, (value) => Deferred.of(tasks, value));
      const entries: unknown[] = all.map(() => undefined);
      let left = all.length;
      const finish = (): void => {
        if (onValue !== 'settles') resolve(entries);
        else if (onFailure !== 'settles') reject(new AggregateError(entries, 'All promises were rejected'));
      };
      const handler = (rule: Rule, settle: (value: unknown) => void, i: number) => (value: unknown) => {
        if (rule === 'settles') {
          for (const drop of drops) drop();
          settle(value);
          return;
        }
        entries[i] = rule(value);
        if (--left === 0) finish();
      };
      const drops = all.map((each, i) => each.subscribe(handler(onValue, resolve, i), handler(onFailure, reject, i)));
      if (left === 0) finish();
    });
  }

  class GamePromise {
    declare readonly [DEFERRED]: Deferred;

    constructor(executor: Executor | Deferred) {
      if (!(executor instanceof Deferred) && typeof executor !== 'function')
        throw new TypeError('new Promise takes a function.');
      const deferred = executor instanceof Deferred ? executor : new Deferred(tasks);
      this[DEFERRED] = deferred;
      if (executor instanceof Deferred) return;
      try {
        executor(deferred.resolve.bind(deferred), deferred.reject.bind(deferred));
      } catch (error) {
        host.rethrowFatal(error);
        deferred.reject(error);
      }
    }

    static resolve(value: unknown): GamePromise {
      return value instanceof GamePromise ? value : new GamePromise((resolve) => resolve(value));
    }

    static reject(reason: unknown): GamePromise {
      return new GamePromise((_, reject) => reject(reason));
    }

    static all(values: Iterable<unknown>): GamePromise {
      return combine(values, same, 'settles');
    }

    static race(values: Iterable<unknown>): GamePromise {
      return combine(values, 'settles', 'settles');
    }

    static any(values: Iterable<unknown>): GamePromise {
      return combine(values, 'settles', same);
    }

    static allSettled(values: Iterable<unknown>): GamePromise {
      return combine(
        values,
        (value) => ({ status: 'fulfilled', value }),
        (reason) => ({ status: 'rejected', reason }),
      );
    }

    static withResolvers(): object {
      const deferred = new Deferred(tasks);
      const [resolve, reject] = [deferred.resolve.bind(deferred), deferred.reject.bind(deferred)];
      return { promise: new GamePromise(deferred), resolve, reject };
    }

    static [Symbol.hasInstance](value: unknown): boolean {
      return value instanceof Promise || (Object(value) === value && DEFERRED in (value as object));
    }

    get [Symbol.toStringTag](): string {
      return 'Promise';
    }

    // biome-ignore lint/suspicious/noThenProperty: this is a promise.
    then(onValue?: Handler, onFailure?: Handler): GamePromise {
      const next = new Deferred(tasks);
      const through = (handler: Handler, otherwise: 'resolve' | 'reject') => (value: unknown) => {
        try {
          if (typeof handler === 'function') next.resolve(handler(value));
          else next[otherwise](value);
        } catch (error) {
          host.rethrowFatal(error);
          next.reject(error);
        }
      };
      this[DEFERRED].subscribe(through(onValue, 'resolve'), through(onFailure, 'reject'));
      return new GamePromise(next);
    }

    catch(onFailure?: Handler): GamePromise {
      return this.then(undefined, onFailure);
    }

    finally(onEnd?: () => unknown): GamePromise {
      const end = (): GamePromise => GamePromise.resolve(onEnd?.());
      return this.then(
        (value) => end().then(() => value),
        (reason) => end().then(() => GamePromise.reject(reason)),
      );
    }
  }

  return {
    wrap: (deferred) => new GamePromise(deferred) as PromiseLike<unknown>,
    // An extension's `load` runs between steps, where it may wait for WebAssembly and the like.
    Promise: new Proxy(GamePromise, {
      construct: (own, values, target) =>
        host.isOutsidePlay ? Reflect.construct(Promise, values) : Reflect.construct(own, values, target),
      get(own, key) {
        const native = host.isOutsidePlay && typeof key === 'string' ? Reflect.get(Promise, key) : undefined;
        return typeof native === 'function' && Object.hasOwn(Promise, key)
          ? native.bind(Promise)
          : Reflect.get(own, key);
      },
    }),
  };
}
