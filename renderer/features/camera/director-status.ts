import { useEffect, useState } from 'react';
import * as z from 'zod/mini';
import type { PlayController } from '../../game/play-controller';

const POLL_MILLISECONDS = 80;
const MAX_LISTED = 100;

const name = z.pipe(
  z.string(),
  z.transform((text) => text.slice(0, 1000)),
);
const listOf = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[]> =>
  z.pipe(
    z.array(item),
    z.transform((items) => items.slice(0, MAX_LISTED)),
  );

/** Game code can answer anything, so only this shape gets through. */
const schema = z.object({
  cameras: listOf(z.object({ id: name, isActive: z.boolean(), priority: z.number(), isFullScreen: z.boolean() })),
  current: z.nullable(name),
  target: z.nullable(name),
  view: z.nullable(
    z.object({
      x: z.number(),
      y: z.number(),
      rotation: z.number(),
      projection: z.number(),
      orthoSize: z.number(),
      fov: z.number(),
    }),
  ),
  blend: z.nullable(z.object({ progress: z.number(), duration: z.number() })),
  shakes: listOf(z.object({ amplitude: z.number(), duration: z.number(), elapsed: z.number(), seed: z.number() })),
});

export type Status = z.infer<typeof schema>;

/** Undefined until the game answers, and null when its answer is of no use. One question is open at a time. */
export function useDirectorStatus(play: PlayController): Status | null | undefined {
  const [status, setStatus] = useState<Status | null>();
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    const poll = async (): Promise<void> => {
      const answer = await play.request('camera', 'directorStatus');
      if (!isWanted) return;
      setStatus(schema.safeParse(answer).data ?? null);
      // A game without cameras has no director, and would log a warning at every question.
      if (answer !== undefined) timer = window.setTimeout(poll, POLL_MILLISECONDS);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [play]);
  return status;
}
