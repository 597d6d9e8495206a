import { isJsonObject, type Json } from '../../base/json';
import { hasTag, isTagged, numbersOf, type ScriptValue } from '../../scripting/api/values';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { cloneState } from '../../world/plain-state';
import { SHARED_VALUE } from '../../world/services';
import { STORE_SETTINGS } from './schema';
import { STORE, type Store } from './service';

type Values = Map<string, ScriptValue>;

const RESOURCE = 'store';
/** In characters. The editor's panel shows no more of a value. */
const MAX_SHOWN_LENGTH = 2000;

/** JSON's null is a script's nil. */
const fromJson = (value: Json): ScriptValue =>
  JSON.parse(JSON.stringify([value]), (_key, part) => part ?? undefined)[0];

function startingValues(game: Game): Values {
  const { store } = game.settingsOf(STORE_SETTINGS);
  return new Map(store.flatMap(({ name, value }) => (value === null ? [] : [[name, fromJson(value)]])));
}

function requireData(name: string, value: ScriptValue): ScriptValue {
  JSON.stringify(value, (_key, part) => {
    if (hasTag(part, 'callback')) throw new Error(`"${name}" holds a function, which cannot outlive its script.`);
    return part;
  });
  return cloneState(value);
}

function createStore(game: Game): Store {
  const values = (): Values => game.resource({ name: RESOURCE, create: () => startingValues(game) });
  return {
    get: (name) => cloneState(values().get(name)),
    set: (name, value) =>
      void (value === undefined ? values().delete(name) : values().set(name, requireData(name, value))),
    all: () => cloneState(Object.fromEntries(values())),
    reset(given) {
      const checked = Object.entries(given).map(([name, value]) => [name, requireData(name, value)] as const);
      game.state.resources.set(RESOURCE, new Map([...startingValues(game), ...checked]));
    },
  };
}

/** Hashes as their text, and vectors as lists. */
function textOf(value: ScriptValue): string {
  const plain = (_key: string, part: unknown): unknown =>
    hasTag(part, 'hash') || hasTag(part, 'integer') ? part.text : isTagged(part) ? (numbersOf(part) ?? part) : part;
  return JSON.stringify(value, plain);
}

/** Looking leaves a store that no script has used unmade. */
const peek = (game: Game): Values => (game.state.resources.get(RESOURCE) as Values | undefined) ?? startingValues(game);

function listed(game: Game): { name: string; text: string; isEditable: boolean }[] {
  return Array.from(peek(game), ([name, value]) => ({
    name,
    text: textOf(value).slice(0, MAX_SHOWN_LENGTH),
    isEditable: typeof value !== 'object',
  }));
}

function jsonOf(game: Game, name: string): Json | undefined {
  const value = peek(game).get(name);
  return value === undefined ? undefined : JSON.parse(textOf(value));
}

export const simulation: Simulation = {
  installGame(game) {
    game.services.provide(STORE, createStore(game));
    game.services.provide(SHARED_VALUE, (name) => jsonOf(game, name));
  },

  requests: {
    values: listed,
    /** Every value in full, with the step that the game is at. */
    snapshot: (game) => ({
      frame: game.state.frame,
      values: Object.fromEntries(Array.from(peek(game).keys(), (name) => [name, jsonOf(game, name)])),
    }),
    /** Takes `{ name, value }`. */
    set(game, argument) {
      if (isJsonObject(argument)) game.services.get(STORE).set(String(argument.name), fromJson(argument.value ?? null));
      return listed(game);
    },
  },
};
