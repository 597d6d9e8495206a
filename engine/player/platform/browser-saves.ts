import { naturalOrder } from '../../base/natural-order';
import { messageOf } from '../../base/problem';
import { type SavedData, saveFault } from '../../document/schema/saves';
import type { Settings } from '../../document/schema/settings';
import type { SaveStore } from '../../host/game-host';

type KeyValues = Pick<Storage, 'getItem' | 'setItem' | 'key' | 'length'>;

const keyOfName = (name: string): string => `diorama-game:name:${name}`;

function savedAt(storage: KeyValues, key: string): SavedData | undefined {
  try {
    const saved = JSON.parse(storage.getItem(key) ?? 'null');
    return saveFault(saved) === undefined ? saved : undefined;
  } catch {
    return undefined;
  }
}

const sharedLength = (a: string, b: string): number =>
  a.split('/').findIndex((part, i) => part !== b.split('/')[i]) >>> 0;

/**
 * Diorama 0.1 saved under the page's path and the game's name. The nearest path comes first, and of equally near ones the
 * highest, since sites number their uploads.
 */
function keysOfRelease(storage: KeyValues, name: string, path: string): string[] {
  const pathIn = (key: string): string => key.slice('diorama:'.length, -name.length - 1);
  return (
    Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '')
      .filter((key) => key.startsWith('diorama:') && key.endsWith(`:${name}`))
      // In `/a/:Quest: Two`, a game called ` Two` must not see its own name. A path from Windows has one colon, after its drive.
      .filter(
        (key) =>
          !pathIn(key)
            .replace(/^\/[A-Za-z]:/, '')
            .includes(':'),
      )
      .sort((a, b) => sharedLength(path, pathIn(b)) - sharedLength(path, pathIn(a)) || naturalOrder(b, a))
  );
}

/**
 * Saves by the game's id, or by its name if it has none, whatever page of the site it is on. They are one item, which a
 * browser replaces whole or not at all. Earlier saves are copied, so an older version of the game still finds its own.
 * `open` throws where the browser offers no storage, as in a sandboxed frame.
 */
export function browserSaves(
  { gameId, name }: Pick<Settings, 'gameId' | 'name'>,
  open: () => KeyValues,
  path: string,
): SaveStore {
  const key = gameId ? `diorama-game:id:${gameId}` : keyOfName(name);
  const find = (storage: KeyValues): SavedData => {
    for (const each of [key, keyOfName(name)]) {
      const saved = savedAt(storage, each);
      if (saved) return saved;
    }
    return (
      keysOfRelease(storage, name, path)
        .map((each) => savedAt(storage, each))
        .find(Boolean) ?? {}
    );
  };
  /** Each write starts from what is stored, so that two tabs keep each other's slots. */
  const change = (edit: (saved: SavedData) => SavedData): string | undefined => {
    try {
      const storage = open();
      const old = storage.getItem(key);
      if (old !== null && !savedAt(storage, key)) storage.setItem(`${key}:damaged`, old);
      storage.setItem(key, JSON.stringify(edit(find(storage))));
      return undefined;
    } catch (error) {
      return (error as Error).name === 'QuotaExceededError'
        ? "The browser's storage for this site is full."
        : `The browser does not let this page store anything. ${messageOf(error)}`;
    }
  };
  return {
    read() {
      try {
        const saved = find(open());
        if (open().getItem(key) === null && Object.keys(saved).length > 0) change(() => saved);
        return saved;
      } catch {
        return {};
      }
    },
    write: (slot, text) =>
      change((saved) => {
        const { [slot]: _, ...others } = saved;
        return text === null ? others : { ...saved, [slot]: text };
      }),
  };
}
