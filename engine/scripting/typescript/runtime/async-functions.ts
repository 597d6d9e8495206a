import { Deferred } from './deferred';
import type { Host } from './host';

/** The body of an async function, which yields what it awaits. */
type Body = Generator<unknown, unknown, unknown>;
type Resumption = 'next' | 'throw' | 'return';
type Result = IteratorResult<unknown, unknown>;

/** What an async generator hands out, as opposed to what it awaits. */
class Item {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

async function runNatively(body: Body): Promise<unknown> {
  let step = body.next();
  while (!step.done)
    step = await Promise.resolve(step.value).then(
      (value) => body.next(value),
      (reason) => body.throw(reason),
    );
  return step.value;
}

/** Runs an async generator's body to its next item or its end. */
function* untilItem(body: Body, how: Resumption, given: unknown): Body {
  let step = body[how](given);
  while (!step.done && !(step.value instanceof Item)) {
    let resumption: [Resumption, unknown];
    try {
      resumption = ['next', yield step.value];
    } catch (error) {
      resumption = ['throw', error];
    }
    step = body[resumption[0]](resumption[1]);
  }
  return { done: step.done, value: yield step.value instanceof Item ? step.value.value : step.value };
}

/** What compiled async functions call. See `analysis/async.ts`. */
export function createAsyncHelpers(host: Host): object {
  const { tasks } = host;

  function run(body: Body): PromiseLike<unknown> {
    if (host.isOutsidePlay) return runNatively(body);
    const result = new Deferred(tasks);
    const resume = (how: Resumption) => (value?: unknown) => {
      try {
        const step = body[how](value);
        if (step.done) result.resolve(step.value);
        else Deferred.of(tasks, step.value).subscribe(onValue, onFailure);
      } catch (error) {
        host.rethrowFatal(error);
        result.reject(error);
      }
    };
    const [onValue, onFailure] = [resume('next'), resume('throw')];
    onValue();
    return host.promises.wrap(result);
  }

  /** Each request waits for the one before it. */
  function stream(body: Body): object {
    let last: PromiseLike<unknown> | undefined;
    const request = (how: Resumption) => (given?: unknown) => {
      const answer = (): PromiseLike<unknown> => run(untilItem(body, how, given));
      last = last ? last.then(answer, answer) : answer();
      return last;
    };
    const iterator = { next: request('next'), throw: request('throw'), return: request('return') };
    return { ...iterator, [Symbol.asyncIterator]: () => iterator };
  }

  /** A promise of each result of a `for await` loop. Leaving the loop early closes the iterator. */
  function* turns(source: AsyncIterable<unknown> & Iterable<unknown>): Generator<PromiseLike<unknown>> {
    const iterator = source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]();
    let isDone = false;
    function* turn(): Body {
      const { done, value } = (yield iterator.next()) as Result;
      isDone = done === true;
      return { done, value: yield value };
    }
    try {
      for (;;) yield run(turn());
    } finally {
      if (!isDone) iterator.return?.();
    }
  }

  return {
    run,
    stream,
    turns,
    value: (value: unknown) => value,
    item: (value: unknown) => new Item(value),
    *items(source: AsyncIterable<unknown> & Iterable<unknown>): Body {
      for (const turn of turns(source)) {
        const { done, value } = (yield turn) as Result;
        if (done) return value;
        yield new Item(value);
      }
    },
    /** Stands in for the prototype that `super` means. */
    parent: (read: (key: string | symbol) => unknown) => new Proxy({}, { get: (_, key) => read(key) }),
  };
}
