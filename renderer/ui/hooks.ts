import type { Subscribable } from '@diorama/engine/base/emitter';
import { useCallback, useEffect, useReducer, useSyncExternalStore } from 'react';

/** Renders again at each event that passes `filter`, which must be stable. Returns how often that has happened. */
export function useEvents<T>(source: Subscribable<T> | undefined, filter?: (event: T) => boolean): number {
  const [count, increment] = useReducer((previous: number) => previous + 1, 0);
  useEffect(() => {
    // Something may have happened between rendering and subscribing.
    increment();
    return source?.subscribe((event) => {
      if (!filter || filter(event)) increment();
    });
  }, [source, filter]);
  return count;
}

/** What `read` gives now. The caller renders again only at an event after which it gives something else. */
export function useReading<T extends string | number | boolean | undefined>(
  source: Subscribable<unknown>,
  read: () => T,
): T {
  return useSyncExternalStore(
    useCallback((notify) => source.subscribe(notify), [source]),
    read,
  );
}
