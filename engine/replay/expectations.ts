import { parseFieldPath, valueAt } from '../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../base/json';
import { rooted } from '../base/paths';
import { didYouMean } from '../base/suggest';
import { flatId } from '../document/model/ids';
import { DEFAULT_TOLERANCE, type Expectation } from '../document/schema/replay';
import { NO_ENTITY } from '../world/entity';
import type { Game } from '../world/game';
import { SHARED_VALUE } from '../world/services';
import { readObject } from './live-values';

const MAX_SHOWN_LENGTH = 200;

/** Equal, but that each number may be off by `within`. */
export function isClose(a: Json | undefined, b: Json | undefined, within = DEFAULT_TOLERANCE): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= within;
  if (isJsonArray(a))
    return isJsonArray(b) && a.length === b.length && a.every((each, i) => isClose(each, b[i], within));
  if (!isJsonObject(a) || !isJsonObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isClose(own(a, key), own(b, key), within));
}

export function showValue(value: Json | undefined): string {
  const text = isJsonArray(value) ? `[${value.map(showValue).join(', ')}]` : String(JSON.stringify(value));
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

const subjectOf = ({ object = '', component }: Expectation): string =>
  flatId(object) + (component ? `#${component}` : '');

/** Without its step, as in "/ship position is [0, 0, 0]". */
export function describeExpectation(expectation: Expectation): string {
  const { scene, field, value, gone, log, store } = expectation;
  if (store) return `the store's ${store} is ${showValue(value)}`;
  if (log) return `${showValue(log)} has been printed`;
  const presence = gone ? `is gone${scene ? ` from ${scene}` : ''}` : `exists${scene ? ` in ${scene}` : ''}`;
  return `${subjectOf(expectation)} ${field ? `${field} is ${showValue(value)}` : presence}`;
}

/** The values of the object or component that an expectation is about, or undefined if it is not in the game. */
function valuesOf(game: Game, { object = '', scene, component }: Expectation): JsonObject | undefined {
  const id = flatId(object);
  const world = game.worlds.find(
    (each) => (!scene || each.options.path === rooted(scene)) && each.find(id) !== NO_ENTITY,
  );
  const live = world && readObject(world, world.find(id));
  return (component ? live?.components.find((each) => each.id === component) : live)?.values;
}

/** What the field or the store's value that an expectation is about is now, if that exists. */
export function actualValueOf(game: Game, expectation: Expectation): Json | undefined {
  const { field, store } = expectation;
  if (store) return game.services.find(SHARED_VALUE)?.(store);
  return field ? valueAt(valuesOf(game, expectation), parseFieldPath(field)) : undefined;
}

/** How an expectation about an object or the store differs from the game as it is now, or undefined if it holds. */
export function differenceFrom(game: Game, expectation: Expectation): string | undefined {
  const { scene, field, value, within, gone, store } = expectation;
  if (store) {
    const stored = actualValueOf(game, expectation);
    const found = stored === undefined ? 'not set' : showValue(stored);
    return isClose(stored, value, within)
      ? undefined
      : `the store's ${store} is ${found}, and should be ${showValue(value)}.`;
  }
  const [subject, values] = [subjectOf(expectation), valuesOf(game, expectation)];
  if (gone) return values && `${subject} still exists, and should be gone.`;
  if (!values) return `${subject} does not exist${scene ? ` in ${scene}` : ''}.`;
  if (!field) return undefined;
  const actual = valueAt(values, parseFieldPath(field));
  if (actual === undefined) return `${subject} has no field "${field}".${didYouMean(field, Object.keys(values))}`;
  if (isClose(actual, value, within)) return undefined;
  return `${subject} ${field} is ${showValue(actual)}, and should be ${showValue(value)}.`;
}
