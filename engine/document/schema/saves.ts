import { isJsonObject, type JsonObject, own } from '../../base/json';

/** What a game has saved for later plays: text by name. What it starts with is an input, like a key press. */
export type SavedData = Readonly<Record<string, string>>;

/** The names of what the engine saves for itself, such as the player's settings, start with this. */
export const ENGINE_SAVES = 'diorama/';

const MAX_SAVED_CHARACTERS = 2_000_000;

/** Finishes the sentence "Saved data ..." for a bad value. */
export function saveFault(saved: unknown): string | undefined {
  if (!isJsonObject(saved) || !Object.values(saved).every((text) => typeof text === 'string'))
    return 'must be text by name, in { }';
  const size = Object.entries(saved).reduce((sum, [name, text]) => sum + name.length + String(text).length, 0);
  return size > MAX_SAVED_CHARACTERS ? `must not pass ${MAX_SAVED_CHARACTERS} characters in all` : undefined;
}

/** What the engine has saved as JSON under a name. A damaged save counts as none, since a game must start all the same. */
export function savedValues(saved: SavedData, name: string): JsonObject {
  try {
    const values: unknown = JSON.parse(own(saved, name) ?? '{}');
    return isJsonObject(values) ? values : {};
  } catch {
    return {};
  }
}
