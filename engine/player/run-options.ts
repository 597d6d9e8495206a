import { isJsonObject } from '../base/json';
import { checkReplay } from '../document/schema/replay';
import type { Replay, RunOptions } from '../world/run';

const USAGE = 'Call diorama.run({ frames, seed, replay }).';

function readReplay(value: unknown): Replay {
  if (!isJsonObject(value)) throw new Error(`replay must be the parsed content of a replay file. ${USAGE}`);
  const { format: _format, ...values } = value;
  const error = checkReplay(values).find(({ severity }) => severity === 'error');
  if (error) throw new Error(`In the replay, ${error.message}`);
  return values as Replay;
}

/** Checks what a page passes to `window.diorama.run`. */
export function readRunOptions(options: unknown): RunOptions {
  if (!isJsonObject(options)) throw new Error(USAGE);
  const { frames, seed, replay, ...rest } = options;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) throw new Error(`There is no option "${unknown}". ${USAGE}`);
  if (!Number.isSafeInteger(frames) || (frames as number) < 0)
    throw new Error('frames must be a whole number, 0 or more.');
  if (!Number.isSafeInteger(seed ?? 0)) throw new Error('seed must be a whole number.');
  return {
    frames: frames as number,
    seed: seed as number | undefined,
    replay: replay ? readReplay(replay) : undefined,
  };
}
