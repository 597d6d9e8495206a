import type { GameLook } from '../game-look';

/** A place in a native file that one of the game's settings decides. */
export interface Slot {
  /** What a note calls it. It is unique within its project. */
  name: string;
  file: string;
  /** Its first group is what comes before the value, and the rest of the match is the value. */
  pattern: RegExp;
  value: string;
}

/** One system's half of a Capacitor project. Paths are from that half's folder. */
export interface NativeProject {
  /** Capacitor's template, made ready for the slots. These are written once, and are then the user's. */
  files(template: ReadonlyMap<string, Buffer>): Map<string, string | Buffer>;
  slots(look: GameLook): Slot[];
  pictures(look: GameLook): Map<string, Buffer>;
}

/** Throws if Capacitor's template is not as it was when this was written. */
export function patched(
  text: Buffer | string | undefined,
  ...edits: [before: string | RegExp, after: string][]
): string {
  return edits.reduce((result, [before, after]) => {
    const next = result.replace(before, after);
    if (next === result) throw new Error(`Capacitor's template has no ${before}.`);
    return next;
  }, String(text));
}

/** Stores want one number that rises with each version. */
export const buildNumberOf = (version: string): number =>
  Math.max(
    1,
    version.split('.').reduce((sum, part) => 1000 * sum + Number(part), 0),
  );

/** XML has no way to hold a control character. */
export const escapeXml = (text: string): string =>
  text.replace(/\p{Cc}/gu, ' ').replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
