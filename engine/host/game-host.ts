// The one bridge between an exported game and whatever wraps it: a desktop app, a phone app, or a page of the user's own.

import type { Json } from '../base/json';
import type { SystemName } from '../document/schema/launch';
import type { SavedData } from '../document/schema/saves';

/** A wrapper puts a `GameHost`, or a promise of one, under this name on `window` before the game's script runs. */
export const HOST_GLOBAL = 'dioramaHost';

export interface SaveStore {
  /** Every slot. It is called once, before the game starts. */
  read(): SavedData | Promise<SavedData>;
  /** Replaces one slot whole or not at all, or with null deletes it. It returns why it could not, or nothing. */
  write(name: string, text: string | null): string | undefined;
}

/** What a wrapper tells the game of by itself. `back` is a phone's back button, which the game hears as Escape. */
export type HostEvent = { fullScreen: boolean } | { hidden: boolean } | { back: true };

/** The browser does whatever is left out. */
export interface GameHost {
  system?: SystemName;
  saves?: SaveStore;
  /** It gets only `http:`, `https:` and `mailto:` links. */
  openLink?(url: string): void;
  /** A host that has this also reports each change, and the state at the start, through `listen`. */
  setFullScreen?(isWanted: boolean): void;
  quit?(): void;
  /** It is called once, before the game starts. */
  listen?(listener: (event: HostEvent) => void): void;
  /** The names for which `request` is called, such as `achievement.unlock`. */
  services?: readonly string[];
  /** What it returns or throws reaches the script at a later step. */
  request?(name: string, argument: Json): unknown;
}
