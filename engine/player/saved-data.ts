import { type SavedData, saveFault } from '../document/schema/saves';

/** Games on one site share its storage, so each goes by its page and its name. */
const keyOf = (name: string): string => `diorama:${location.pathname}:${name}`;

/** Empty where the browser offers no storage, as in a sandboxed frame. */
export function readSavedData(name: string): SavedData {
  try {
    const saved = JSON.parse(localStorage.getItem(keyOf(name)) ?? '{}');
    return saveFault(saved) === undefined ? saved : {};
  } catch {
    return {};
  }
}

export function writeSavedData(name: string, saved: SavedData): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(saved));
  } catch (error) {
    console.warn('The browser did not let the game save, so its data lasts only until the page closes.', error);
  }
}
