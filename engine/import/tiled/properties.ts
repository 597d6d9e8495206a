import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import type { Entry } from '../entry';
import type { ImportJob } from '../job';
import { membersOf } from './classes';

/** Gives the id that an object of the map has in the scene. */
export type ObjectIds = (number: number) => string | undefined;

function plain(type: Json | undefined, value: Json | undefined, idOf: ObjectIds): Json {
  if (type === 'object') return idOf(Number(value)) ?? '';
  if (type === 'list' && isJsonArray(value))
    return value.map((item) => (isJsonObject(item) ? plain(item.type, item.value, idOf) : item));
  return typeof value === 'number' && !Number.isFinite(value) ? 0 : (value ?? '');
}

/** Adds the defaults of a class to the properties that something of that class has. */
const withDefaults = (job: ImportJob, className: string, given: JsonObject): JsonObject =>
  membersOf(job, className, given, (type, value) => plain(type, value, () => undefined));

/** Only those that it has set, by name. Before Tiled 1.2 its JSON had them so already. */
export function setPropertiesOf(entry: Entry, idOf: ObjectIds = () => undefined): JsonObject {
  const stored = entry.raw('properties');
  if (isJsonObject(stored)) return stored;
  return Object.fromEntries(
    entry.entries('properties').map((each) => [each.text('name'), plain(each.raw('type'), each.raw('value'), idOf)]),
  );
}

/** `properties` with the defaults of those that are themselves of a class, as `holders` say, and then of `className`. */
export function completed(className: string, properties: JsonObject, ...holders: Entry[]): JsonObject {
  const { job } = holders[0];
  const all = { ...withDefaults(job, className, properties) };
  for (const each of holders.flatMap((holder) =>
    isJsonArray(holder.raw('properties')) ? holder.entries('properties') : [],
  )) {
    const value = own(all, each.text('name'));
    if (each.raw('type') === 'class' && isJsonObject(value))
      Object.assign(all, { [each.text('name')]: withDefaults(job, each.text('propertytype', ''), value) });
  }
  return all;
}

/** The `type` of a map, a layer or a tile set says what it is, so only a tile passes its `className`. */
export const propertiesOf = (entry: Entry, idOf?: ObjectIds, className = entry.text('class', '')): JsonObject =>
  completed(className, setPropertiesOf(entry, idOf), entry);

/** Tiled has called it both. */
export const classOf = (entry: Entry): string => entry.text('class', '') || entry.text('type', '');
