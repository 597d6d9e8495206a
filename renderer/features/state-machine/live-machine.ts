import { jsonEqual } from '@diorama/engine/base/json';
import { hasSuffix, PREFAB_SUFFIX } from '@diorama/engine/base/paths';
import { schema as feature } from '@diorama/engine/features/state-machine/schema';
import { useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { useStore } from 'zustand';
import { usePlayMode } from '../../game/play-mode';

const POLL_MILLISECONDS = 60;

const name = z.string().check(z.maxLength(1000));

/** Game code can answer anything, so only this shape gets through. */
const ANSWER = z.array(
  z.object({
    world: z.number(),
    scene: name,
    object: name,
    component: name,
    current: name,
    phase: z.number(),
    arrival: z.nullable(z.object({ from: name, transition: z.number(), isFromAny: z.boolean() })),
    values: z.array(z.tuple([name, z.number()])),
  }),
);

export type LiveMachine = z.infer<typeof ANSWER>[number];

/** The machines of the game as it is shown, also while it is paused or rewound. One question is open at a time. */
function useLiveMachines(): LiveMachine[] {
  const { play } = usePlayMode();
  const run = useStore(play.store, ({ mode, run }) => (mode === 'stopped' || mode === 'starting' ? undefined : run));
  const [machines, setMachines] = useState<LiveMachine[]>([]);
  useEffect(() => {
    if (run === undefined) return undefined;
    const polling = new AbortController();
    const poll = async (): Promise<void> => {
      const { value } = await play.requestOrRefusal(feature.name, 'machines', null);
      if (polling.signal.aborted) return;
      const answer = ANSWER.safeParse(value).data ?? [];
      setMachines((last) => (jsonEqual(last, answer) ? last : answer));
      setTimeout(() => polling.signal.aborted || poll(), POLL_MILLISECONDS);
    };
    void poll();
    return () => {
      polling.abort();
      setMachines([]);
    };
  }, [play, run]);
  return machines;
}

/**
 * The running machine that a stored one stands for: the one selected in the game, or else the one of the same object.
 * A prefab's has no object in the game, and takes the first that is in one of its states.
 */
export function useLiveMachine(
  scene: string,
  object: string,
  component: string,
  states: readonly string[],
): LiveMachine | undefined {
  const selected = useStore(usePlayMode().inspector.store, (state) => state.selected);
  const alike = useLiveMachines().filter((each) => each.component === component && states.includes(each.current));
  return (
    alike.find((each) => each.world === selected?.world && each.object === selected.id) ??
    alike.find((each) => each.scene === scene && each.object === object) ??
    (hasSuffix(scene, [PREFAB_SUFFIX]) ? alike[0] : undefined)
  );
}
