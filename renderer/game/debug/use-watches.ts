import type { Variable } from '@diorama/engine/player/inspection/debug-protocol';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { usePlayMode } from '../play-mode';
import { useDebugger } from './debug-controller';

/** A scrub passes many steps, and only the one that it rests at is worth evaluating. */
const REST_MILLISECONDS = 200;

/** The watches' values in the scripts of the selected object, while the game is paused at no line. */
export function useWatchesBetweenSteps(watches: readonly string[]): Variable[] | undefined {
  const debug = useDebugger();
  const { play, rewind, inspector } = usePlayMode();
  const isPaused = useStore(play.store, ({ mode }) => mode === 'paused');
  const isAtLine = useStore(debug.store, ({ stop }) => stop?.event !== undefined);
  const frame = useStore(rewind.store, (state) => (isPaused && !isAtLine ? state.frame : undefined));
  const selected = useStore(inspector.store, (state) => state.selected);
  const [values, setValues] = useState<Variable[]>();
  useEffect(() => {
    if (frame === undefined || !selected || watches.length === 0) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await Promise.all(watches.map((expression) => debug.ask('evaluate', { ...selected, expression })));
      if (isWanted) setValues(found.filter((each) => each !== undefined));
    }, REST_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      setValues(undefined);
    };
  }, [debug, frame, selected, watches]);
  return values;
}
