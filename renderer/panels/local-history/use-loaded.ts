import { messageOf } from '@diorama/engine/base/problem';
import { useEffect, useState } from 'react';

/** Calls `load`, and again when it or `revision` changes. The last answer stays until the next has come. */
export function useLoaded<T>(load: () => Promise<T>, revision?: unknown): { value?: T; failure?: string } {
  const [state, setState] = useState<{ value?: T; failure?: string }>({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: `revision` is there to make it load again.
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ value }),
      (error) => isCurrent && setState({ failure: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [load, revision]);
  return state;
}
