import type { Launch } from '../../document/schema/launch';
import type { Bundle } from '../../world/bundle';

/** Words without which a script cannot learn the date. */
const DATE_WORDS = /\b(?:os|socket|Date|get_sys_info|getSysInfo)\b/;

const mentions = ({ texts }: Bundle, words: RegExp): boolean => Object.values(texts).some((text) => words.test(text));

/** Like a real one, with the fixed date. A game gets only what it can notice, so that its replays need nothing more. */
export const pinnedLaunch = (bundle: Bundle, seed: number): Launch => ({
  seed,
  ...(mentions(bundle, /\brandomseed\b/) && { exactRandomseed: true }),
});

/** A new seed, and the date of this machine. */
export function realLaunch(bundle: Bundle): Launch {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const now = new Date();
  return {
    // A seed of 31 bits is a whole number in every language and file.
    ...pinnedLaunch(bundle, seed >>> 1),
    ...(mentions(bundle, DATE_WORDS) && { date: now.getTime(), utcOffset: 0 - now.getTimezoneOffset() }),
  };
}
