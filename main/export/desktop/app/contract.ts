// What the exporter, the app's main process and its preload agree on.

import type { DesktopTarget } from '@diorama/engine/document/schema/export-settings';

/** The app's `package.json` has this under `game`. */
export interface AppConfig {
  id: string;
  title: string;
  system: DesktopTarget;
  designSize: readonly [width: number, height: number];
  /** A CSS colour. */
  background: string;
  /** The project's bridge, as a path in `BRIDGE_FOLDER`. */
  bridge?: string;
}

/** These are beside that `package.json`. */
export const MAIN_FILE = 'main.cjs';
export const PRELOAD_FILE = 'preload.cjs';
export const ICON_FILE = 'icon.png';
export const GAME_FOLDER = 'game';
export const BRIDGE_FOLDER = 'bridge';

export const CHANNELS = {
  // The page waits for the `Answer` to these.
  readSaves: 'game:read-saves',
  writeSave: 'game:write-save',
  // This one's comes by a promise.
  request: 'game:request',
  // These have none.
  listen: 'game:listen',
  openLink: 'game:open-link',
  setFullScreen: 'game:set-full-screen',
  quit: 'game:quit',
  readyToClose: 'game:ready-to-close',
  // To the page.
  event: 'game:event',
  closing: 'game:closing',
} as const;

/** A failure is data, since Electron rewords an error that is thrown across. */
export type Answer<T> = { value: T } | { error: string };

/** The preload has its `HostDescription` as an argument: this, and then JSON that is encoded as a part of a URL is. */
export const HOST_ARGUMENT = '--game-host=';

export interface HostDescription {
  system: DesktopTarget;
  services: readonly string[];
}
