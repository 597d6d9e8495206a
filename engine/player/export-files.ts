import { GAME_DATA_GLOBAL, type GameData, packFileOf } from '../bundle/packs';
import { loadScript } from './load-script';
import { showLoadingTrouble } from './notice';

/** The scripts of a game share no modules, so they meet on the global object. */
export const shared = globalThis as object as {
  [GAME_DATA_GLOBAL]: GameData;
  /** Where one of the export's files is. The loader sets it, unless a preview has. */
  dioramaLocate?: (file: string) => Promise<string>;
};

/** Seconds before each further try. The last goes on for good, since a connection can come back at any time. */
const WAITS = [0.5, 1, 2, 5];

const cureFor = (protocol: string): string =>
  protocol === 'file:'
    ? 'Keep the whole folder together, and unzip it before you open the game.'
    : 'Check your connection, or reload the page if the game has been updated.';

/** Runs a pack's script and gives what `take` makes of it, trying again until both work. */
export async function runPack<T>(name: string, take: () => T): Promise<T> {
  const file = packFileOf(name);
  for (let tries = 0; ; tries++) {
    try {
      const src = (await shared.dioramaLocate?.(file)) ?? file;
      await loadScript(src).finally(() => URL.revokeObjectURL(src));
      const result = take();
      if (tries > 1) showLoadingTrouble(undefined);
      return result;
    } catch {
      if (tries > 0) showLoadingTrouble(`${file} is missing or damaged. ${cureFor(location.protocol)}`);
      await new Promise((resolve) => setTimeout(resolve, 1000 * WAITS[Math.min(tries, WAITS.length - 1)]));
    }
  }
}
