import { own } from '../../../base/json';
import type { Vec2 } from '../../../base/math/quaternion';
import { liveData } from '../../../document/schema/field-values';
import type { Game } from '../../../world/game';
import type { ServiceKey } from '../../../world/services';
import type { ResourceType } from '../../../world/systems';
import type { ScriptTable } from '../../api/values';
import { gamepadReportsOf } from './gamepad-reports';
import { BINDINGS_FIELDS, INPUT_SETTINGS } from './schema';
import { type Binding, DEFAULT_BINDINGS } from './triggers';

export interface Action {
  /** Absent for a move of the pointer. */
  name: string | undefined;
  details: ScriptTable;
}

interface ActionState {
  /** The step that `actions` are for. */
  frame: number;
  actions: Action[];
  /** By action and gamepad: the step in which it was pressed. */
  held: Map<string, { name: string; gamepad: number | undefined; since: number }>;
  /** Absent until it has been seen, so that its first move is not a jump from the corner. */
  pointer?: Vec2;
  touches: Map<number, Vec2>;
}

const ACTIONS: ResourceType<ActionState> = {
  name: 'actions',
  create: () => ({ frame: 0, actions: [], held: new Map(), touches: new Map() }),
};

/** Gives the bindings with the player's changes. */
export const PLAYER_BINDINGS: ServiceKey<() => readonly Binding[]> = { name: "player's bindings" };

export const bindingsOf = (game: Game): readonly Binding[] =>
  game.services.find(PLAYER_BINDINGS)?.() ?? projectBindingsOf(game);

export function projectBindingsOf(game: Game): readonly Binding[] {
  const values = own(game.bundle.data, game.settingsOf(INPUT_SETTINGS).inputBindings);
  return values ? liveData(BINDINGS_FIELDS, values).bindings : DEFAULT_BINDINGS;
}

/** Both from the bottom left: `x` and `y` in design pixels, and the `screen_` ones in the window's. */
function placeOf(game: Game, [x, y]: Vec2, [lastX, lastY]: Vec2): ScriptTable {
  const [width, height] = game.state.input.screen;
  const [perX, perY] = [game.bundle.settings.designSize[0] / width, game.bundle.settings.designSize[1] / height];
  const screen = { screen_x: x, screen_y: height - y, screen_dx: x - lastX, screen_dy: lastY - y };
  return {
    ...screen,
    x: x * perX,
    y: screen.screen_y * perY,
    dx: screen.screen_dx * perX,
    dy: screen.screen_dy * perY,
  };
}

/** Each finger that is down or has just lifted. */
function fingersOf(game: Game, state: ActionState): ScriptTable[] {
  const { touches, events } = game.state.input;
  const seen = new Map(state.touches);
  for (const { touch } of events) if (touch?.at) seen.set(touch.id, touch.at);
  const fingers = Array.from(seen, ([id, at]) => ({
    id,
    pressed: !state.touches.has(id),
    released: !touches.has(id),
    ...placeOf(game, at, state.touches.get(id) ?? at),
  }));
  state.touches = new Map(touches);
  return fingers;
}

interface Signal {
  name: string;
  gamepad: number | undefined;
  value: number;
}

/** The strongest trigger of each action. A tap shorter than a step still counts for one. */
function signalsOf(game: Game, bindings: readonly Binding[]): Map<string, Signal> {
  const { held, pressed, gamepads, events, onScreen = [] } = game.state.input;
  const signals = new Map<string, Signal>();
  const give = (name: string, value: number, gamepad?: number): void => {
    const key = `${gamepad ?? ''} ${name}`;
    if (value > (signals.get(key)?.value ?? 0)) signals.set(key, { name, gamepad, value });
  };
  const add = (trigger: string | undefined, value: number, gamepad?: number): void => {
    for (const { action } of bindings.filter((binding) => binding.trigger === trigger)) give(action, value, gamepad);
  };
  for (const trigger of new Set([...held, ...pressed])) add(trigger, 1);
  for (const { wheel } of events) if (wheel) add(wheel > 0 ? 'WheelUp' : 'WheelDown', 1);
  for (const { index, input, value } of gamepads.values()) add(input, value, index);
  for (const { action, trigger, value } of onScreen) action ? give(action, value) : add(trigger, value);
  return signals;
}

function repeatsAfter(steps: number, game: Game): boolean {
  const { repeatDelay, repeatInterval } = game.settingsOf(INPUT_SETTINGS);
  const [first, each] = [repeatDelay, repeatInterval].map((seconds) => Math.max(1, Math.round(seconds / game.dt)));
  return steps === 0 || (steps >= first && (steps - first) % each === 0);
}

function collect(game: Game, state: ActionState): Action[] {
  const { frame, input } = game.state;
  const { pointer, events, held, gamepads, touches } = input;
  if (events.length + held.size + gamepads.size + touches.size + state.held.size === 0 && !input.onScreen) return [];
  const bindings = bindingsOf(game);
  const place = placeOf(game, pointer, state.pointer ?? pointer);
  const still = { ...place, value: 0, pressed: false, released: false, repeated: false };
  const actions: Action[] = events.some((event) => event.pointer) ? [{ name: undefined, details: still }] : [];
  if (actions.length > 0) state.pointer = pointer;

  const signals = signalsOf(game, bindings);
  for (const [key, { name, gamepad }] of state.held) {
    // A key that came up and went down again within one step is released and then pressed.
    const triggers = bindings.filter(({ action }) => action === name).map(({ trigger }) => trigger);
    const isFresh = (trigger: string): boolean => input.pressed.has(trigger) || !held.has(trigger);
    const isAgain =
      gamepad === undefined &&
      triggers.some((trigger) => input.pressed.has(trigger) && input.released.has(trigger)) &&
      triggers.every(isFresh);
    if (signals.has(key) && !isAgain) continue;
    state.held.delete(key);
    actions.push({ name, details: { ...still, gamepad, released: true } });
  }
  for (const [key, { name, gamepad, value }] of signals) {
    const since = state.held.get(key)?.since ?? frame;
    state.held.set(key, { name, gamepad, since });
    actions.push({
      name,
      details: { ...still, gamepad, value, pressed: since === frame, repeated: repeatsAfter(frame - since, game) },
    });
  }

  const text = events.map((event) => event.text ?? '').join('');
  const touch = fingersOf(game, state);
  for (const { trigger, action: name } of bindings) {
    if (trigger === 'Text' && text !== '') actions.push({ name, details: { ...still, text } });
    if (trigger === 'Touch' && touch.length > 0)
      actions.push({ name, details: { ...still, ...touch[0], value: 1, touch } });
    for (const report of gamepadReportsOf(input, trigger)) actions.push({ name, details: { ...still, ...report } });
  }
  return actions;
}

/** This step's actions, worked out once for all worlds. A held one comes in every step. */
export function actionsOf(game: Game): readonly Action[] {
  const state = game.resource(ACTIONS);
  if (state.frame !== game.state.frame) {
    state.frame = game.state.frame;
    state.actions = collect(game, state);
  }
  return state.actions;
}
