import * as z from 'zod/mini';
import type { PlayController } from '../../game/play-controller';
import { useGameAnswer } from '../../game/use-game-answer';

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

export const useDirectorStatus = (play: PlayController): Status | null | undefined =>
  useGameAnswer(play, ['camera', 'directorStatus'], schema);
