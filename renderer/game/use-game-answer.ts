import type { Json } from '@diorama/engine/base/json';
import { useEffect, useState } from 'react';
import type * as z from 'zod/mini';
import type { PlayController } from './play-controller';

const POLL_MILLISECONDS = 80;

/**
 * Keeps asking a feature of the playing game one question. Game code can answer anything, so only what fits `schema` gets
 * through. Undefined until the game answers, and null when its answer is of no use or it lacks the feature.
 */
export function useGameAnswer<Answer>(
  play: PlayController,
  [feature, name]: [feature: string, name: string],
  schema: z.ZodMiniType<Answer>,
): Answer | null | undefined {
  const [answer, setAnswer] = useState<Answer | null>();
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    let last: string | undefined;
    const poll = async (): Promise<void> => {
      const value: Json | undefined = (await play.requestOrRefusal(feature, name, null)).value;
      if (!isWanted) return;
      const text = JSON.stringify([value]);
      if (text !== last) setAnswer(schema.safeParse(value).data ?? null);
      last = text;
      if (value !== undefined) timer = window.setTimeout(poll, POLL_MILLISECONDS);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [play, feature, name, schema]);
  return answer;
}
