import { useEffect } from 'react';
import { create } from 'zustand';

const useShown = create<{ count: number }>(() => ({ count: 0 }));
const add = (change: number): void => useShown.setState(({ count }) => ({ count: count + change }));

/** Counts the caller as a viewport on screen while it is mounted. A tab that is covered unmounts its view. */
export function useCountAsShown(): void {
  useEffect(() => {
    add(1);
    return () => add(-1);
  }, []);
}

export const useIsViewportShown = (): boolean => useShown(({ count }) => count > 0);
