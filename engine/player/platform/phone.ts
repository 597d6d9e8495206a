// The `GameHost` of a Capacitor app. The native side puts its plugins on the page before any script runs.

import { messageOf } from '../../base/problem';
import type { SavedData } from '../../document/schema/saves';
import type { GameHost, HostEvent, SaveStore } from '../../host/game-host';

/** What is used of `window.Capacitor`. */
export interface Capacitor {
  getPlatform(): string;
  Plugins: {
    App: {
      addListener(name: 'backButton' | 'pause' | 'resume', listener: () => void): unknown;
      exitApp(): Promise<void>;
    };
    Preferences: {
      get(options: { key: string }): Promise<{ value: string | null }>;
      set(options: { key: string; value: string }): Promise<void>;
    };
    SystemBars: Record<'show' | 'hide', (options: object) => Promise<void>>;
  };
}

type Journal = Pick<Storage, 'getItem' | 'setItem'>;

/** Every slot, with the number of the write that left them so. */
interface Stored {
  count: number;
  saved: SavedData;
}

const KEY = 'diorama-saves';

const parsed = (text: string | null): Stored => (text === null ? { count: 0, saved: {} } : JSON.parse(text));

/**
 * Saves are the system's own preferences, which it backs up and never clears. Those answer only later, and a script needs
 * to know at once, so each write also goes into the page's storage. The newer of the two counts at the next start.
 */
function phoneSaves({ Preferences }: Capacitor['Plugins'], journal: Journal): SaveStore & { settled(): Promise<void> } {
  let stored = parsed(null);
  let writing = Promise.resolve();
  const writeNatively = (value: string): void => {
    // One that fails is made up for by the next write or start, since each has every slot.
    writing = Preferences.set({ key: KEY, value }).catch(console.warn);
  };
  return {
    async read() {
      const [native, local] = [parsed((await Preferences.get({ key: KEY })).value), parsed(journal.getItem(KEY))];
      stored = local.count > native.count ? local : native;
      if (stored === local) writeNatively(JSON.stringify(local));
      return stored.saved;
    },
    write(name, text) {
      const { [name]: _, ...others } = stored.saved;
      const next = { count: stored.count + 1, saved: text === null ? others : { ...stored.saved, [name]: text } };
      const value = JSON.stringify(next);
      try {
        journal.setItem(KEY, value);
      } catch (error) {
        return `The phone has no room for it. ${messageOf(error)}`;
      }
      stored = next;
      writeNatively(value);
      return undefined;
    },
    settled: () => writing,
  };
}

/** `navigate` takes the page to an address, and Capacitor hands any that is not the app's own to the system. */
export function phoneHost(
  { getPlatform, Plugins }: Capacitor,
  journal: Journal,
  navigate: (url: string) => void,
): GameHost {
  const { App, SystemBars } = Plugins;
  const system = getPlatform() === 'ios' ? 'ios' : 'android';
  const saves = phoneSaves(Plugins, journal);
  let tell = (_: HostEvent): void => {};
  return {
    system,
    saves,
    openLink: navigate,
    setFullScreen: (fullScreen) => void SystemBars[fullScreen ? 'hide' : 'show']({}).then(() => tell({ fullScreen })),
    // Apple does not let an app close itself.
    quit: () => void (system === 'android' && saves.settled().then(() => App.exitApp())),
    listen(listener) {
      tell = listener;
      tell({ fullScreen: true });
      App.addListener('backButton', () => tell({ back: true }));
      App.addListener('pause', () => tell({ hidden: true }));
      App.addListener('resume', () => tell({ hidden: false }));
    },
  };
}
