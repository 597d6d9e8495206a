import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Entry } from '../entry';

/** Gives the id that an object of the map has in the scene. */
export type ObjectIds = (number: number) => string | undefined;

function plain(type: Json | undefined, value: Json | undefined, idOf: ObjectIds): Json {
  if (type === 'object') return idOf(Number(value)) ?? '';
  if (type === 'list' && isJsonArray(value))
    return value.map((item) => (isJsonObject(item) ? plain(item.type, item.value, idOf) : item));
  return typeof value === 'number' && !Number.isFinite(value) ? 0 : (value ?? '');
}

/** Custom properties by name. Before Tiled 1.2 its JSON had them so already. */
export function propertiesOf(entry: Entry, idOf: ObjectIds = () => undefined): JsonObject {
  const stored = entry.raw('properties');
  if (isJsonObject(stored)) return stored;
  return Object.fromEntries(
    entry.entries('properties').map((each) => [each.text('name'), plain(each.raw('type'), each.raw('value'), idOf)]),
  );
}

/** Tiled has called it both. */
export const classOf = (entry: Entry): string => entry.text('class', '') || entry.text('type', '');
