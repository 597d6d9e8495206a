import type { Json } from '../base/json';
import type { Vec2, Vec4 } from '../base/math/quaternion';

/** Something that came from outside the simulation. A replay is these, each with the step that it came before. */
export interface InputEvent {
  /** A `KeyboardEvent.code`, or `MouseLeft`, `MouseMiddle` or `MouseRight`. */
  down?: string;
  up?: string;
  /** From the top left of the game's window, in CSS pixels; in a game of pixel art, in device pixels. */
  pointer?: Vec2;
  /** The size of that window, in the same pixels. */
  screen?: Vec2;
  /** The way that the wheel turned: 1 for up, or -1. */
  wheel?: number;
  /** Characters that were typed or pasted. */
  text?: string;
  /** What an input method offers so far, in place of its last offer. It ends with an empty one, and the `text` that was chosen. */
  compose?: string;
  /** How much of the window a notch or a system bar covers: at the left, top, right and bottom, as fractions of it. */
  insets?: Vec4;
  /** A finger came down or moved, in the pointer's units; without `at`, it lifted. */
  touch?: { id: number; at?: Vec2 };
  gamepad?: GamepadInput;
  /** A gamepad of this name has come; without `name`, it has gone. */
  connection?: { index: number; name?: string };
  /** The game gained or lost the keyboard. */
  focus?: boolean;
  /** The game has taken or left the whole screen. */
  fullScreen?: boolean;
  /** The player's main way to point is a touch screen. It comes once, at the start. */
  touchScreen?: boolean;
  /** The game can no longer be seen, or can be again. */
  hidden?: boolean;
  /** What the player's clock says, in milliseconds since 1970, when the game has fallen behind it. */
  date?: number;
  /** What has come of a request to a service. Requests are numbered from 1 as the game makes them. */
  answer?: { id: number; value?: Json; error?: string };
  /** How far the assets of a scene have come, from 0 to 1. Loads are numbered from 1 as the game asks for them. */
  load?: { id: number; progress: number };
}

export interface GamepadInput {
  /** Which gamepad, from 0. */
  index: number;
  /** One of `GAMEPAD_INPUTS`. */
  input: string;
  /** From 0 to 1. */
  value: number;
}

/** What an on-screen stick or button gives: an action, or else one of `GAMEPAD_INPUTS`, held from 0 to 1. */
export interface OnScreenSignal {
  action?: string;
  trigger?: string;
  value: number;
}

export interface InputState {
  held: Set<string>;
  /** Went down since the last step. */
  pressed: Set<string>;
  released: Set<string>;
  pointer: Vec2;
  screen: Vec2;
  /** In a game of pixel art, whose `screen` is its design size: the window around that, in device pixels. */
  window?: Vec2;
  /** The fingers that are down, by id. */
  touches: Map<number, Vec2>;
  /** The inputs that are above 0, by gamepad and name. */
  gamepads: Map<string, GamepadInput>;
  /** Absent while there are none. */
  onScreen?: OnScreenSignal[];
  insets?: Vec4;
  isFullScreen?: boolean;
  /** The keys, buttons and fingers that are down but that an input filter has kept from the game, each with the event that lets go of it. */
  claimed?: Map<string, InputEvent>;
  /** The game has asked for the pointer to be locked. */
  wantsLock?: boolean;
  /** The pointer's shape that the game has asked for, by its name in CSS. */
  cursor?: string;
  /** By id, the loads that are under way. `progress` is absent until the host's first report. */
  loads?: Map<number, { scene: string; progress?: number }>;
  lastLoadId?: number;
  /** This step's events, in order. */
  events: readonly InputEvent[];
}

export function createInput([width, height]: Vec2): InputState {
  return {
    held: new Set(),
    pressed: new Set(),
    released: new Set(),
    pointer: [0, 0],
    screen: [width, height],
    touches: new Map(),
    gamepads: new Map(),
    events: [],
  };
}

export function applyInput(input: InputState, events: readonly InputEvent[]): void {
  input.pressed.clear();
  input.released.clear();
  input.events = events;
  for (const { down, up, pointer, screen, insets, fullScreen, touch, gamepad, load } of events) {
    if (down !== undefined && !input.held.has(down)) {
      input.held.add(down);
      input.pressed.add(down);
    }
    if (up !== undefined && input.held.delete(up)) input.released.add(up);
    if (pointer) input.pointer = [...pointer];
    if (screen) input.screen = [...screen];
    if (insets) input.insets = [...insets];
    if (fullScreen !== undefined) input.isFullScreen = fullScreen;
    if (touch?.at) input.touches.set(touch.id, touch.at);
    else if (touch) input.touches.delete(touch.id);
    if (gamepad?.value) input.gamepads.set(`${gamepad.index} ${gamepad.input}`, gamepad);
    else if (gamepad) input.gamepads.delete(`${gamepad.index} ${gamepad.input}`);
    if (load) applyLoad(input, load.id, load.progress);
  }
}

function applyLoad({ loads }: InputState, id: number, progress: number): void {
  const load = loads?.get(id);
  if (progress >= 1) loads?.delete(id);
  else if (load) loads?.set(id, { scene: load.scene, progress });
}
